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

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32* %slot, i32 %i) {
  %1 = load i32, i32* %slot, align 4
  %tile = inttoptr i32 %1 to i32 addrspace(3)*
  %at = getelementptr i32, i32 addrspace(3)* %tile, i32 %i
  %x = load i32, i32 addrspace(3)* %at, align 4
  ret i32 %x
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
