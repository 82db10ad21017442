; from: 22
; to 13: refused odd-pointer-sizes
; to 14: no odd-pointer-sizes
target datalayout = "e-p:20:32"

; --- 13 ---
; refused: pointers that are not whole bytes needs LLVM 14 [odd-pointer-sizes]
