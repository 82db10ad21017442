; from: 18
; to 21: rewritten vp-splice-offset
; to 20: no vp-splice-offset
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
define <2 x i8> @f(<2 x i8> %v, <2 x i1> %m) {
  %r = call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 5, <2 x i1> %m, i32 2, i32 2)
  ret <2 x i8> %r
}

; --- 21 ---
; LLVM 21 assembly
define <2 x i8> @f(<2 x i8> %v, <2 x i1> %m) {
  %1 = add i32 5, 0
  %2 = icmp ult i32 %1, 2
  %3 = sub i32 %1, 2
  %4 = select i1 %2, <2 x i8> %v, <2 x i8> %v
  %5 = select i1 %2, i32 %1, i32 %3
  %6 = icmp ult i32 %5, 1
  %7 = select i1 %6, i32 %5, i32 1
  %8 = extractelement <2 x i8> %4, i32 %7
  %9 = add i32 5, 1
  %10 = icmp ult i32 %9, 2
  %11 = sub i32 %9, 2
  %12 = select i1 %10, <2 x i8> %v, <2 x i8> %v
  %13 = select i1 %10, i32 %9, i32 %11
  %14 = icmp ult i32 %13, 1
  %15 = select i1 %14, i32 %13, i32 1
  %16 = extractelement <2 x i8> %12, i32 %15
  %17 = insertelement <2 x i8> undef, i8 %8, i32 0
  %r = insertelement <2 x i8> %17, i8 %16, i32 1
  ret <2 x i8> %r
}
