; from: 22
; to 6: rewritten program-address-space
; to 7: no program-address-space
target datalayout = "e-P1"

; --- 6 ---
; LLVM 6 assembly
target datalayout = "e"
