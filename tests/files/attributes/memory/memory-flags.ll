; from: 14
; to 16: rewritten memory-flags
; to 15: no memory-flags
declare void @f(i8*) readonly argmemonly

; --- 16 ---
; LLVM 16 assembly
declare void @f(i8*) #0

attributes #0 = { memory(argmem: read) }
