; from: 22
; to 18: rewritten portable-predication
; to 22: no portable-predication
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m, i32 %n) {
  %r = call <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32> %v, <2 x i32> %v, <2 x i1> %m, i32 %n)
  ret <2 x i32> %r
}

; --- 18 ---
; LLVM 18 assembly
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m, i32 %n) {
  %1 = call <2 x i32> @llvm.experimental.stepvector.v2i32()
  %2 = insertelement <2 x i32> undef, i32 %n, i32 0
  %3 = shufflevector <2 x i32> %2, <2 x i32> undef, <2 x i32> zeroinitializer
  %4 = icmp ult <2 x i32> %1, %3
  %5 = select <2 x i1> %4, <2 x i1> %m, <2 x i1> zeroinitializer
  %6 = select <2 x i1> %5, <2 x i32> %v, <2 x i32> <i32 1, i32 1>
  %r = udiv <2 x i32> %v, %6
  ret <2 x i32> %r
}

declare <2 x i32> @llvm.experimental.stepvector.v2i32()
