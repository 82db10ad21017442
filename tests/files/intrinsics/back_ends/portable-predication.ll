; from: 22
; to 18: rewritten portable-predication
; to 22: no portable-predication
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m, i32 %n) {
  %r = call <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32> %v, <2 x i32> %v, <2 x i1> %m, i32 %n)
  ret <2 x i32> %r
}
