; from: 22
; to spir-1.2: refused spir-address-spaces
target triple = "spir64"
declare spir_func void @f(ptr addrspace(5))

; --- spir-1.2 ---
; refused: an address space that OpenCL 1.2 does not have in @f [spir-address-spaces]
