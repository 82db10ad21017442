; from: 22
; to 10: refused bfloat
; to 11: no bfloat
declare bfloat @f()

; --- 10 ---
; refused: `bfloat` in @f needs LLVM 11 [bfloat]
