; from: 22
; to 15: rewritten memory-as-flags
; to 16: no memory-as-flags
declare void @f(ptr) memory(argmem: read)

; --- 15 ---
; LLVM 15 assembly
declare void @f(ptr) #0

attributes #0 = { readonly argmemonly }
