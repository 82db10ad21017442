; from: 22
; to 3.1: refused pointer-sizes-by-address-space
; to 3.2: no pointer-sizes-by-address-space
target datalayout = "e-p3:32:32"
declare void @f(ptr addrspace(3))

; --- 3.1 ---
; refused: a pointer size for each address space needs LLVM 3.2 [pointer-sizes-by-address-space]
