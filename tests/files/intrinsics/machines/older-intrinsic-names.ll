; from: 22
; to 18: rewritten older-intrinsic-names
; to 22: no older-intrinsic-names
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %r = call float @llvm.nvvm.ex2.approx.f32(float %x)
  ret float %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define float @f(float %x) {
  %r = call float @llvm.nvvm.ex2.approx.f(float %x)
  ret float %r
}

declare float @llvm.nvvm.ex2.approx.f(float)
