; from: 22
; to 15: rewritten late-intrinsics
; to 16: no late-intrinsics
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a) {
  %r = call float @llvm.roundeven.f32(float %a)
  ret float %r
}

; --- 15 ---
; LLVM 15 assembly
target triple = "nvptx64-nvidia-cuda"

define float @f(float %a) {
  %r = call float @llvm.rint.f32(float %a)
  ret float %r
}

declare float @llvm.rint.f32(float)
