; from: 2.9
; to 3.0: refused struct-as-own-field
; to 2.9: no struct-as-own-field
%a = type { %a }
@g = external global %a

; --- 3.0 ---
; refused: a struct that is its own field in @g [struct-as-own-field]
