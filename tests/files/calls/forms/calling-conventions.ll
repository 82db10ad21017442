; from: 22
; to 18: refused calling-conventions
; to 19: no calling-conventions
declare preserve_nonecc void @f()

; --- 18 ---
; refused: the calling convention `preserve_nonecc` in @f needs LLVM 19 [calling-conventions]
