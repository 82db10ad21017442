; from: 22
; to 3.4: refused nvptx-uncompiled-operations
; to 3.5: no nvptx-uncompiled-operations
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}
