; from: 22
; to 18: rewritten memory-locations
; to 22: no memory-locations
declare void @f() memory(errnomem: write)

; --- 18 ---
; LLVM 18 assembly
declare void @f() #0

attributes #0 = { memory(write, argmem: none, inaccessiblemem: none) }
