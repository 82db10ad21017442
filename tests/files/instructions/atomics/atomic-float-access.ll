; from: 22
; to 3.7: rewritten atomic-float-access
; to 3.8: no atomic-float-access
define void @f(ptr %p) {
  store atomic float 1.0, ptr %p release, align 4
  ret void
}
