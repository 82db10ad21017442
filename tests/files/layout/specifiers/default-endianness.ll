; from: 22
; to 3.4: rewritten default-endianness
; to 3.5: no default-endianness
target datalayout = "i64:64"

; --- 3.4 ---
; LLVM 3.4 assembly
target datalayout = "e-i64:64"
