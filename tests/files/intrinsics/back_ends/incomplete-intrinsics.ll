; from: 22
; to 14: rewritten incomplete-intrinsics
; to 18: no incomplete-intrinsics
define float @f(float %x, float %y) {
  %r = call float @llvm.maximum.f32(float %x, float %y)
  ret float %r
}
