; from: 22
; to nvvm-12.9: rewritten nvptx-overflow-products
target triple = "nvptx64-nvidia-cuda"
define i1 @f(i128 %a, i128 %b) {
  %r = call { i128, i1 } @llvm.smul.with.overflow(i128 %a, i128 %b)
  %o = extractvalue { i128, i1 } %r, 1
  ret i1 %o
}
