; from: 22
; to nvvm-12.9: rewritten nvvm-flushing
target triple = "nvptx64-nvidia-cuda"
define i1 @f(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %p = fmul contract float %a, %b
  %r = call float @llvm.sqrt(float %p)
  %c = fcmp olt float %r, %b
  ret i1 %c
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i1 @f(float %a, float %b) #0 {
  %p = call float asm "mul.ftz.f32 $0, $1, $2;", "=f,f,f"(float %a, float %b) #1
  %r = call float asm "sqrt.rn.ftz.f32 $0, $1;", "=f,f"(float %p) #1
  %1 = call float asm "mul.rn.ftz.f32 $0, $1, 0f3F800000;", "=f,f"(float %r) #1
  %2 = call float asm "mul.rn.ftz.f32 $0, $1, 0f3F800000;", "=f,f"(float %b) #1
  %c = fcmp olt float %1, %2
  ret i1 %c
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
