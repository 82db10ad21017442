; from: 3.8
; to 14: rewritten intrinsic-signatures
declare <16 x i32> @llvm.x86.avx512.mask.psll.di.512(<16 x i32>, i8, <16 x i32>, i16)
define <16 x i32> @f(<16 x i32> %a, <16 x i32> %c, i16 %d) {
  %r = call <16 x i32> @llvm.x86.avx512.mask.psll.di.512(<16 x i32> %a, i8 3, <16 x i32> %c, i16 %d)
  ret <16 x i32> %r
}

; --- 14 ---
; LLVM 14 assembly
define <16 x i32> @f(<16 x i32> %a, <16 x i32> %c, i16 %d) {
  %r = call <16 x i32> @llvm.x86.avx512.mask.psll.di.512(<16 x i32> %a, i32 3, <16 x i32> %c, i16 %d)
  ret <16 x i32> %r
}

declare <16 x i32> @llvm.x86.avx512.mask.psll.di.512(<16 x i32>, i32, <16 x i32>, i16)
