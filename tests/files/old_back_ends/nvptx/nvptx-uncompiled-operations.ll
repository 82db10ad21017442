; from: 22
; to 3.4: refused nvptx-uncompiled-operations
; to 3.5: no nvptx-uncompiled-operations
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}

; --- 3.4 ---
; refused: an operation that the first NVPTX back ends cannot select in @f needs LLVM 3.5 [nvptx-uncompiled-operations]
