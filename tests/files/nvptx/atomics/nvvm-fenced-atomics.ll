; from: 22
; to nvvm-12.9: rewritten nvvm-fenced-atomics
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %old
}
