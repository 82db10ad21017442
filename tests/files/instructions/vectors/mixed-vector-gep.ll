; from: 14
; to 3.6: rewritten mixed-vector-gep
; to 3.7: no mixed-vector-gep
define <2 x i32*> @f(i32* %p, <2 x i32> %i) {
  %r = getelementptr i32, i32* %p, <2 x i32> %i
  ret <2 x i32*> %r
}
