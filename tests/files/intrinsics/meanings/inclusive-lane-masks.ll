; from: 11
; to 12: rewritten inclusive-lane-masks
; to 11: no inclusive-lane-masks
declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)
define <4 x i1> @f(i32 %a, i32 %b) {
  %r = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %a, i32 %b)
  ret <4 x i1> %r
}

; --- 12 ---
; LLVM 12 assembly
define <4 x i1> @f(i32 %a, i32 %b) {
  %1 = zext i32 %a to i64
  %2 = zext i32 %b to i64
  %3 = add i64 %2, 1
  %4 = call i64 @llvm.usub.sat.i64(i64 %3, i64 %1)
  %5 = insertelement <4 x i64> undef, i64 %4, i32 0
  %6 = shufflevector <4 x i64> %5, <4 x i64> undef, <4 x i32> zeroinitializer
  %r = icmp ult <4 x i64> <i64 0, i64 1, i64 2, i64 3>, %6
  ret <4 x i1> %r
}

declare i64 @llvm.usub.sat.i64(i64, i64)
