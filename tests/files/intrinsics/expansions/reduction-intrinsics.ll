; from: 22
; to 4: rewritten reduction-intrinsics
; to 14: no reduction-intrinsics
define float @f(<2 x float> %v) {
  %r = call float @llvm.vector.reduce.fadd.v2f32(float 1.0, <2 x float> %v)
  ret float %r
}
