; from: 22
; to 3.4: rewritten nvptx-atomic-loops
; to 3.5: no nvptx-atomic-loops
target triple = "nvptx64-nvidia-cuda"
define i64 @f(ptr %p, i64 %a) {
  %r = atomicrmw umax ptr %p, i64 %a monotonic
  ret i64 %r
}
