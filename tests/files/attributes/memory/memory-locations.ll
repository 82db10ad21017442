; from: 22
; to 18: rewritten memory-locations
; to 22: no memory-locations
declare void @f() memory(errnomem: write)
