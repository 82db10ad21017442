; from: 22
; to spir-1.2: refused spir-generic-pointers
target triple = "spir64"
define float @f(i1 %c, ptr addrspace(1) %a, ptr addrspace(3) %b) {
  %x = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %y = addrspacecast ptr addrspace(3) %b to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %x, ptr addrspace(4) %y
  %r = load float, ptr addrspace(4) %p
  ret float %r
}

; --- spir-1.2 ---
; refused: a generic pointer that may point into several address spaces in @f [spir-generic-pointers]
; refused: an address space that OpenCL 1.2 does not have in @f [spir-address-spaces]
