; from: 22
; to 21: rewritten atomic-vector-access
; to 22: no atomic-vector-access
define <2 x i32> @f(ptr %p) {
  %r = load atomic <2 x i32>, ptr %p monotonic, align 8
  ret <2 x i32> %r
}
