; from: 13
; to 14 -S: encoded implied-element-types
; to 14: no implied-element-types
define void @f(i32* %p) {
  call void asm "", "*m"(i32* %p)
  ret void
}
