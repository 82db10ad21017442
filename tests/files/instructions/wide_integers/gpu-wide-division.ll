; from: 22
; to 18: rewritten gpu-wide-division
; to nvvm-9.2: rewritten gpu-wide-division
target triple = "nvptx64-nvidia-cuda"
define i128 @f(i128 %a, i128 %b) {
  %q = udiv i128 %a, %b
  ret i128 %q
}
