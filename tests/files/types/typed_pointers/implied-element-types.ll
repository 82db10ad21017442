; from: 13
; to 14 -S: encoded implied-element-types
; to 14: no implied-element-types
define void @f(i32* %p) {
  call void asm "", "*m"(i32* %p)
  ret void
}

; --- 14 -S ---
; LLVM 14 assembly
define void @f(i32* %p) {
  call void asm "", "*m"(i32* elementtype(i32) %p)
  ret void
}
