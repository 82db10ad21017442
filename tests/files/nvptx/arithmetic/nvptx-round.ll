; from: 22
; to 8: rewritten nvptx-round
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %y = call float @llvm.round(float %x)
  ret float %y
}
