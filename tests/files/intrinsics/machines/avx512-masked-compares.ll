; from: 22
; to 11: rewritten avx512-masked-compares
; to 12: no avx512-masked-compares
define <4 x i1> @f(<4 x float> %v, <4 x i1> %m) {
  %r = call <4 x i1> @llvm.x86.avx512.mask.cmp.ps.128(<4 x float> %v, <4 x float> %v, i32 1, <4 x i1> %m)
  ret <4 x i1> %r
}

; --- 11 ---
; LLVM 11 assembly
define <4 x i1> @f(<4 x float> %v, <4 x i1> %m) {
  %1 = call <4 x i1> @llvm.x86.avx512.cmp.ps.128(<4 x float> %v, <4 x float> %v, i32 1)
  %r = and <4 x i1> %1, %m
  ret <4 x i1> %r
}

declare <4 x i1> @llvm.x86.avx512.cmp.ps.128(<4 x float>, <4 x float>, i32)
