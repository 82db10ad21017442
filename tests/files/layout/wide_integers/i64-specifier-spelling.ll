; from: 7
; to 20: rewritten i64-specifier-spelling
; to 19: no i64-specifier-spelling
target datalayout = "E-i64:64:64-n32:64"
target triple = "powerpc64-unknown-linux-gnu"

; --- 20 ---
; LLVM 20 assembly
target datalayout = "E-i64:64-n32:64"
target triple = "powerpc64-unknown-linux-gnu"
