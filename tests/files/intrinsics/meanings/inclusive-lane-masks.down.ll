; from: 22
; to 11: rewritten inclusive-lane-masks
; to 12: no inclusive-lane-masks
define <4 x i1> @f(i32 %a, i32 %b) {
  %r = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %a, i32 %b)
  ret <4 x i1> %r
}

; --- 11 ---
; LLVM 11 assembly
define <4 x i1> @f(i32 %a, i32 %b) {
  %1 = call i32 @llvm.usub.sat.i32(i32 %b, i32 %a)
  %2 = insertelement <4 x i32> undef, i32 %1, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> undef, <4 x i32> zeroinitializer
  %r = icmp ult <4 x i32> <i32 0, i32 1, i32 2, i32 3>, %3
  ret <4 x i1> %r
}

declare i32 @llvm.usub.sat.i32(i32, i32)
