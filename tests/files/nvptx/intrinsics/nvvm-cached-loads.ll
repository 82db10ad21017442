; from: 18
; to nvvm-9.2: rewritten nvvm-cached-loads
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1), i32)
define i32 @f(ptr addrspace(1) %p) {
  %x = call i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1) %p, i32 4)
  ret i32 %x
}

; --- nvvm-9.2 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 addrspace(1)* %p) {
  %x = load i32, i32 addrspace(1)* %p, align 4
  ret i32 %x
}
