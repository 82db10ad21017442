; from: 22
; to 6: dropped pointer-index-width
; to 7: no pointer-index-width
target datalayout = "e-p1:64:64:64:32"

; --- 6 ---
; LLVM 6 assembly
target datalayout = "e-p1:64:64:64"
