; from: 21
; to 22: rewritten target-memory
; to 21: no target-memory
target triple = "aarch64-unknown-linux-gnu"
declare void @f() memory(read)
