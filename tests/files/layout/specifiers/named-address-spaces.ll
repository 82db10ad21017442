; from: 22
; to 21: dropped named-address-spaces
; to 22: no named-address-spaces
target datalayout = "e-p1(global):64:64"

; --- 21 ---
; LLVM 21 assembly
target datalayout = "e-p1:64:64"
