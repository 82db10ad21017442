; from: 11
; to 12: rewritten inclusive-lane-masks
; to 11: no inclusive-lane-masks
declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)
define <4 x i1> @f(i32 %a, i32 %b) {
  %r = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %a, i32 %b)
  ret <4 x i1> %r
}
