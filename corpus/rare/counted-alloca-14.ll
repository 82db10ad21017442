; 5 has: alloca i32, i32 9
; 5 -S has: alloca [9 x i32]
; 7 has: alloca i32, i32 9
target datalayout = "A5"

define void @touch() {
  %slots = alloca i32, i32 9, addrspace(5)
  store i32 0, i32 addrspace(5)* %slots
  ret void
}
