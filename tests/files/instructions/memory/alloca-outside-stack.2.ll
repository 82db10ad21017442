; from: 22
; to 14: rewritten alloca-outside-stack
define void @f() {
  %slot = alloca i32, addrspace(5)
  ret void
}
