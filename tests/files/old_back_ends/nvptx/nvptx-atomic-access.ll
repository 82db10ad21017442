; from: 22
; to 3.4: rewritten nvptx-atomic-access
; to 3.5: no nvptx-atomic-access
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %r = load atomic i32, ptr %p unordered, align 4
  ret i32 %r
}

