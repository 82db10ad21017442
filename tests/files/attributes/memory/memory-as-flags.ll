; from: 22
; to 15: rewritten memory-as-flags
; to 16: no memory-as-flags
declare void @f(ptr) memory(argmem: read)
