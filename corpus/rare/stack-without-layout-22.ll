; Up to LLVM 14 only the datalayout says where the stack is.
; 14 has: target datalayout = "A5"
; 14 has: addrspace(5)
; 7 has: target datalayout = "A5"
; 18 lacks: target datalayout
; 3.8 refuses: an address space for the stack
define void @touch() {
  %slot = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %slot
  ret void
}
