; from: 22
; to 3.6: rewritten vector-bit-counts
; to 3.8: no vector-bit-counts
define <2 x i16> @f(<2 x i16> %a) {
  %r = call <2 x i16> @llvm.ctlz.v2i16(<2 x i16> %a, i1 false)
  ret <2 x i16> %r
}

; --- 3.6 ---
; LLVM 3.6 assembly
define <2 x i16> @f(<2 x i16> %a) {
  %1 = extractelement <2 x i16> %a, i32 0
  %2 = call i16 @llvm.ctlz.i16(i16 %1, i1 false)
  %3 = extractelement <2 x i16> %a, i32 1
  %4 = call i16 @llvm.ctlz.i16(i16 %3, i1 false)
  %5 = insertelement <2 x i16> undef, i16 %2, i32 0
  %r = insertelement <2 x i16> %5, i16 %4, i32 1
  ret <2 x i16> %r
}

declare i16 @llvm.ctlz.i16(i16, i1)
