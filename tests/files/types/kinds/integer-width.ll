; from: 13
; to 14: refused integer-width
; to 4: no integer-width
declare void @f(i16777215)

; --- 14 ---
; refused: an integer of 16777215 bits in @f [integer-width]
