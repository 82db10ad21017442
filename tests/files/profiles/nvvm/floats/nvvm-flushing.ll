; from: 22
; to nvvm-12.9: rewritten nvvm-flushing
target triple = "nvptx64-nvidia-cuda"
define i1 @f(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %p = fmul contract float %a, %b
  %r = call float @llvm.sqrt(float %p)
  %c = fcmp olt float %r, %b
  ret i1 %c
}
