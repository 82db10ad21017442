; from: 22
; to 13: dropped ignored-diagnostics
; to 14: no ignored-diagnostics
target triple = "x86_64-unknown-linux-gnu"
declare void @f() "dontcall-error"="overflow"

; --- 13 ---
; LLVM 13 assembly
target triple = "x86_64-unknown-linux-gnu"

declare void @f()
