; from: 14
; to 20: refused self-containing-structs
; to 19: no self-containing-structs
%a = type { %b }
%b = type { %a }
@g = external global %a

; --- 20 ---
; refused: a struct that contains itself needs LLVM 19 or older [self-containing-structs]
