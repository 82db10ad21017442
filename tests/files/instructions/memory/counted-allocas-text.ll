; from: 14
; to 5 -S: rewritten counted-allocas-text
; to 5: no counted-allocas-text
target datalayout = "e-A5"
define void @f() {
  %slots = alloca i32, i32 4, addrspace(5)
  ret void
}

; --- 5 -S ---
; LLVM 5 assembly
target datalayout = "e-A5"

define void @f() {
  %1 = alloca [4 x i32], align 4, addrspace(5)
  %slots = bitcast [4 x i32] addrspace(5)* %1 to i32 addrspace(5)*
  ret void
}
