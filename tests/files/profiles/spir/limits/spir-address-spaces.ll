; from: 22
; to spir-1.2: refused spir-address-spaces
target triple = "spir64"
declare spir_func void @f(ptr addrspace(5))
