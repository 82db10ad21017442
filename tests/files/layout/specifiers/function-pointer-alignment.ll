; from: 22
; to 8: dropped function-pointer-alignment
; to 9: no function-pointer-alignment
target datalayout = "e-Fi8"

; --- 8 ---
; LLVM 8 assembly
target datalayout = "e"
