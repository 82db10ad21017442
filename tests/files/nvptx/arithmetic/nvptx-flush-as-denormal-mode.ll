; from: 7
; to 14: rewritten nvptx-flush-as-denormal-mode
target triple = "nvptx64-nvidia-cuda"
define void @f() "nvptx-f32ftz"="true" {
  ret void
}
