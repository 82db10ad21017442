; 7 has: call <2 x float> @llvm.aarch64.neon.addp.v2f32
; 18 has: call <2 x float> @llvm.aarch64.neon.faddp.v2f32
declare <2 x float> @llvm.aarch64.neon.faddp.v2f32(<2 x float>, <2 x float>)

define <2 x float> @sums(<2 x float> %left, <2 x float> %right) {
  %sums = call <2 x float> @llvm.aarch64.neon.faddp.v2f32(<2 x float> %left, <2 x float> %right)
  ret <2 x float> %sums
}
