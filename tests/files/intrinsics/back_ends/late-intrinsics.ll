; from: 22
; to 11: rewritten late-intrinsics
; to 14: no late-intrinsics
target triple = "aarch64-unknown-linux-gnu"
define <4 x float> @f(<4 x float> %a) {
  %r = call <4 x float> @llvm.roundeven.v4f32(<4 x float> %a)
  ret <4 x float> %r
}

; --- 11 ---
; LLVM 11 assembly
target triple = "aarch64-unknown-linux-gnu"

define <4 x float> @f(<4 x float> %a) {
  %r = call <4 x float> @llvm.aarch64.neon.frintn.v4f32(<4 x float> %a)
  ret <4 x float> %r
}

declare <4 x float> @llvm.aarch64.neon.frintn.v4f32(<4 x float>)
