; from: 22
; to 4: refused alloca-address-space
; to 5: no alloca-address-space
target datalayout = "e-A5"
define void @f() {
  %slot = alloca i32, addrspace(5)
  ret void
}

; --- 4 ---
; refused: an address space for the stack in @f needs LLVM 5 [alloca-address-space]
