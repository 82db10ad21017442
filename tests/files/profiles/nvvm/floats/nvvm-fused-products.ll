; from: 22
; to nvvm-12.9 --allow nvvm-fused-products: dropped nvvm-fused-products
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b) {
  %p = fmul float %a, %b
  %s = fadd float %p, %b
  ret float %s
}
