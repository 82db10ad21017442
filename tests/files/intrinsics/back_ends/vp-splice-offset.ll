; from: 18
; to 21: rewritten vp-splice-offset
; to 20: no vp-splice-offset
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
define <2 x i8> @f(<2 x i8> %v, <2 x i1> %m) {
  %r = call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 5, <2 x i1> %m, i32 2, i32 2)
  ret <2 x i8> %r
}
