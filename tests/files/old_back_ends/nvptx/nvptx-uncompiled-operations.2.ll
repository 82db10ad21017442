; from: 22
; to 3.2: refused nvptx-uncompiled-operations
target triple = "nvptx64-nvidia-cuda"
define { i128, i1 } @f(i128 %a, i128 %b) {
  %r = call { i128, i1 } @llvm.umul.with.overflow(i128 %a, i128 %b)
  ret { i128, i1 } %r
}

; --- 3.2 ---
; refused: an operation that the first NVPTX back ends cannot select in @f needs LLVM 3.5 [nvptx-uncompiled-operations]
