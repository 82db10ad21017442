; from: 22
; to nvvm-12.9: dropped nvvm-prefetch
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 0, i32 3, i32 1)
  ret void
}
