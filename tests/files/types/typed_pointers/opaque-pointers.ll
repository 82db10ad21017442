; from: 22
; to 14: rewritten opaque-pointers
; to 15: no opaque-pointers
define float @f(ptr %p) {
  store i32 1, ptr %p
  %v = load float, ptr %p
  ret float %v
}
