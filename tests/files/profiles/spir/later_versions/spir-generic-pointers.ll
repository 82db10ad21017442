; from: 22
; to spir-1.2: rewritten spir-generic-pointers
target triple = "spir64"
@shared = internal addrspace(3) global [4 x float] undef
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))
define spir_func ptr addrspace(4) @second(ptr addrspace(4) %p) {
  %none = icmp eq ptr addrspace(4) %p, null
  %next = getelementptr float, ptr addrspace(4) %p, i64 1
  %r = select i1 %none, ptr addrspace(4) null, ptr addrspace(4) %next
  ret ptr addrspace(4) %r
}
define spir_func float @f(ptr addrspace(1) %in) {
  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %from = call spir_func ptr addrspace(4) @second(ptr addrspace(4) %generic)
  %to = call spir_func ptr addrspace(4) @second(ptr addrspace(4) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(4)))
  %x = load float, ptr addrspace(4) %from
  %r = call spir_func float @_Z5fractfPU3AS4f(float %x, ptr addrspace(4) %to)
  ret float %r
}
