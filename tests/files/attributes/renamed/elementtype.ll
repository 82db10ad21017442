; from: 22
; to 13: rewritten elementtype
; to 14: no elementtype
define void @f(ptr %p) {
  call void asm "", "*m"(ptr elementtype(i32) %p)
  ret void
}
