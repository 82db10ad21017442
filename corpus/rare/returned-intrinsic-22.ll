; 7 has: @llvm.x86.unavailable.avx512.mask.cmp.ps.512(
; 14 has: @llvm.x86.avx512.mask.cmp.ps.512(
define <16 x i1> @f(<16 x float> %a, <16 x i1> %mask) {
  %same = call <16 x i1> @llvm.x86.avx512.mask.cmp.ps.512(<16 x float> %a, <16 x float> %a, i32 0, <16 x i1> %mask, i32 4)
  ret <16 x i1> %same
}
