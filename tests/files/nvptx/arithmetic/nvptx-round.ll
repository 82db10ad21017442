; from: 22
; to 8: rewritten nvptx-round
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %y = call float @llvm.round(float %x)
  ret float %y
}

; --- 8 ---
; LLVM 8 assembly
target triple = "nvptx64-nvidia-cuda"

define float @f(float %x) {
  %1 = call float @llvm.fabs.f32(float %x)
  %2 = call float @llvm.trunc.f32(float %1)
  %3 = fsub float %1, %2
  %4 = fcmp oge float %3, 0.5
  %5 = fadd float %2, 1.0
  %6 = select i1 %4, float %5, float %2
  %y = call float @llvm.copysign.f32(float %6, float %x)
  ret float %y
}

declare float @llvm.fabs.f32(float)

declare float @llvm.trunc.f32(float)

declare float @llvm.copysign.f32(float, float)
