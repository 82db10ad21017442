; from: 22
; to 2.9: dropped natural-stack-alignment
; to 3.0: no natural-stack-alignment
target datalayout = "e-S128"

; --- 2.9 ---
; LLVM 2.9 assembly
target datalayout = "e"
