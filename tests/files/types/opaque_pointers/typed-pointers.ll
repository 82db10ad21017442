; from: 14
; to 17: rewritten typed-pointers
; to 16: no typed-pointers
define i32 @f(i32* %p) {
  call void asm "", "*m"(i32* elementtype(i32) %p)
  %v = load i32, i32* %p
  ret i32 %v
}
