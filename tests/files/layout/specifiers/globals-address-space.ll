; from: 22
; to 11: dropped globals-address-space
; to 12: no globals-address-space
target datalayout = "e-G1"

; --- 11 ---
; LLVM 11 assembly
target datalayout = "e"
