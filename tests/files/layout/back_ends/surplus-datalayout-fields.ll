; from: 14
; to 20: rewritten surplus-datalayout-fields
; to 19: no surplus-datalayout-fields
target datalayout = "e-i64:64:64:64"

; --- 20 ---
; LLVM 20 assembly
target datalayout = "e-i64:64:64"
