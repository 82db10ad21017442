; from: 22
; to 14: rewritten incomplete-intrinsics
; to 18: no incomplete-intrinsics
define float @f(float %x, float %y) {
  %r = call float @llvm.maximum.f32(float %x, float %y)
  ret float %r
}

; --- 14 ---
; LLVM 14 assembly
define float @f(float %x, float %y) {
  %1 = fcmp ogt float %x, %y
  %2 = select i1 %1, float %x, float %y
  %3 = fcmp uno float %y, %y
  %4 = select i1 %3, float %x, float %2
  %5 = bitcast float %x to i32
  %6 = bitcast float %y to i32
  %7 = and i32 %5, %6
  %8 = bitcast i32 %7 to float
  %9 = fcmp oeq float %x, %y
  %10 = select i1 %9, float %8, float %4
  %11 = fcmp uno float %x, %y
  %12 = fadd float %x, %y
  %r = select i1 %11, float %12, float %10
  ret float %r
}
