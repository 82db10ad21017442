; from: 22
; to 14: refused alloca-outside-stack
; to 15: no alloca-outside-stack
target datalayout = "e"
define void @f() {
  %slot = alloca i32, addrspace(5)
  ret void
}

; --- 14 ---
; refused: an `alloca` outside the stack's address space in @f needs LLVM 15 [alloca-outside-stack]
