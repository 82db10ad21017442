; from: 14
; to 5 -S: rewritten counted-allocas-text
; to 5: no counted-allocas-text
target datalayout = "e-A5"
define void @f() {
  %slots = alloca i32, i32 4, addrspace(5)
  ret void
}
