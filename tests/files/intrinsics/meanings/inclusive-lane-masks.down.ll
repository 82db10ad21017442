; from: 22
; to 11: rewritten inclusive-lane-masks
; to 12: no inclusive-lane-masks
define <4 x i1> @f(i32 %a, i32 %b) {
  %r = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %a, i32 %b)
  ret <4 x i1> %r
}
