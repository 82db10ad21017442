; 7 --allow unavailable-intrinsics has: @llvm.x86.unavailable.avx512.mask.cmp.ps.512(
; 7 --allow unavailable-intrinsics has: call <16 x i1> @llvm.x86.avx512.cmp.ps.512(<16 x float> %a, <16 x float> %a, i32 0, i32 4)
; 7 --allow unavailable-intrinsics has: %same = and <16 x i1> %1, %mask
; 14 has: @llvm.x86.avx512.mask.cmp.ps.512(
define <16 x i1> @relaxed(<16 x float> %a, <16 x i1> %mask) {
  %same = call <16 x i1> @llvm.x86.avx512.mask.cmp.ps.512(<16 x float> %a, <16 x float> %a, i32 0, <16 x i1> %mask, i32 4)
  ret <16 x i1> %same
}
define <16 x i1> @strict(<16 x float> %a, <16 x i1> %mask) strictfp {
  %same = call <16 x i1> @llvm.x86.avx512.mask.cmp.ps.512(<16 x float> %a, <16 x float> %a, i32 0, <16 x i1> %mask, i32 4) strictfp
  ret <16 x i1> %same
}
