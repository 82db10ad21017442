; from: 21
; to 22: rewritten target-memory
; to 21: no target-memory
target triple = "aarch64-unknown-linux-gnu"
declare void @f() memory(read)

; --- 22 ---
; LLVM 22 assembly
target triple = "aarch64-unknown-linux-gnu"

declare void @f() #0

attributes #0 = { memory(read) }
