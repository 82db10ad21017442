; from: 22
; to nvvm-12.9: rewritten nvvm-contraction
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b) {
  %n = fneg float %a
  %c = fmul contract float %n, %b
  %p = fmul float %c, %b
  %s = fadd float %p, %b
  ret float %s
}
