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

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define float @f(float %a, float %b) {
  %1 = bitcast float %a to i32
  %2 = xor i32 %1, -2147483648
  %n = bitcast i32 %2 to float
  %c = fmul contract float %n, %b
  %p = call float asm "mul.rn.f32 $0, $1, $2;", "=f,f,f"(float %c, float %b) #0
  %s = call float asm "add.rn.f32 $0, $1, $2;", "=f,f,f"(float %p, float %b) #0
  ret float %s
}

attributes #0 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
