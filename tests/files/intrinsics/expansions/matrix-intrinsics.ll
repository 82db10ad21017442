; from: 22
; to 7: rewritten matrix-intrinsics
; to 14: no matrix-intrinsics
define <4 x float> @f(<4 x float> %m) {
  %r = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %m, i32 2, i32 2)
  ret <4 x float> %r
}

; --- 7 ---
; LLVM 7 assembly
define <4 x float> @f(<4 x float> %m) {
  %r = shufflevector <4 x float> %m, <4 x float> %m, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  ret <4 x float> %r
}
