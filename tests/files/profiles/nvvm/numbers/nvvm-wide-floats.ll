; from: 22
; to nvvm-12.9: rewritten nvvm-wide-floats
target triple = "nvptx64-nvidia-cuda"
define fp128 @f(fp128 %x) {
  %y = call fp128 @llvm.fabs(fp128 %x)
  ret fp128 %y
}
