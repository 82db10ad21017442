; from: 22
; to nvvm-12.9 --allow nvvm-fused-products: dropped nvvm-fused-products
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b) {
  %p = fmul float %a, %b
  %s = fadd float %p, %b
  ret float %s
}

; --- nvvm-12.9 --allow nvvm-fused-products ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define float @f(float %a, float %b) {
  %p = fmul contract float %a, %b
  %s = fadd contract float %p, %b
  ret float %s
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
