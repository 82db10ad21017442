; from: 22
; to nvvm-12.9: rewritten nvvm-float-to-integer
target triple = "nvptx64-nvidia-cuda"
define i1 @f(float %x) {
  %b = fptoui float %x to i1
  ret i1 %b
}
