; from: 22
; to nvvm-12.9: rewritten nvvm-short-pointers
target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p3:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"
define i32 @f(ptr %slot, i32 %i) {
  %tile = load ptr addrspace(3), ptr %slot
  %at = getelementptr i32, ptr addrspace(3) %tile, i32 %i
  %x = load i32, ptr addrspace(3) %at
  ret i32 %x
}
