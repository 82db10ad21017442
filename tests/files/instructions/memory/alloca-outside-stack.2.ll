; from: 22
; to 14: rewritten alloca-outside-stack
define void @f() {
  %slot = alloca i32, addrspace(5)
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target datalayout = "A5"

define void @f() {
  %slot = alloca i32, align 4, addrspace(5)
  ret void
}
