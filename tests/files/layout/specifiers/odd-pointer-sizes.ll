; from: 22
; to 13: refused odd-pointer-sizes
; to 14: no odd-pointer-sizes
target datalayout = "e-p:20:32"
