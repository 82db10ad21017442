; from: 22
; to 7: rewritten vector-intrinsics
; to 14: no vector-intrinsics
define <4 x i8> @f(<4 x i8> %v) {
  %r = call <4 x i8> @llvm.vector.reverse.v4i8(<4 x i8> %v)
  ret <4 x i8> %r
}
