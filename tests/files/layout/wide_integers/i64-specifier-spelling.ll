; from: 7
; to 20: rewritten i64-specifier-spelling
; to 19: no i64-specifier-spelling
target datalayout = "E-i64:64:64-n32:64"
target triple = "powerpc64-unknown-linux-gnu"

; --- 20 ---
; LLVM 20 assembly
target datalayout = "E-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512"
target triple = "powerpc64-unknown-linux-gnu"
