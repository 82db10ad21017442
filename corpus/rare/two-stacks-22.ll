; 14 refuses: an `alloca` outside the stack's address space
; 15 has: addrspace(2)
define void @touch() {
  %first = alloca i32, addrspace(1)
  %second = alloca i32, addrspace(2)
  ret void
}
