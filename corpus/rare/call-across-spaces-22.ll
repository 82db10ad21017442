; 7 refuses: a function outside address space 0
; 14 has: call addrspace(20) void
define void @f(ptr addrspace(20) %callee) {
  call addrspace(20) void %callee()
  ret void
}
