; from: 22
; to 14: refused alloca-outside-stack
; to 15: no alloca-outside-stack
target datalayout = "e"
define void @f() {
  %slot = alloca i32, addrspace(5)
  ret void
}
