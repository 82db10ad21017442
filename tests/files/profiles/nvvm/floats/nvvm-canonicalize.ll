; from: 22
; to nvvm-12.9: rewritten nvvm-canonicalize
; to nvvm-13.5 --arch compute_100: no nvvm-canonicalize
define float @f(float %x) {
  %r = call float @llvm.canonicalize.f32(float %x)
  ret float %r
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define float @f(float %x) {
  %r = call float asm "mul.rn.f32 $0, $1, 0f3F800000;", "=f,f"(float %x) #0
  ret float %r
}

attributes #0 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
