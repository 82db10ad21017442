; from: 22
; to 4: rewritten reduction-intrinsics
; to 14: no reduction-intrinsics
define float @f(<2 x float> %v) {
  %r = call float @llvm.vector.reduce.fadd.v2f32(float 1.0, <2 x float> %v)
  ret float %r
}

; --- 4 ---
; LLVM 4 assembly
define float @f(<2 x float> %v) {
  %1 = extractelement <2 x float> %v, i32 0
  %2 = fadd float 1.0, %1
  %3 = extractelement <2 x float> %v, i32 1
  %r = fadd float %2, %3
  ret float %r
}
