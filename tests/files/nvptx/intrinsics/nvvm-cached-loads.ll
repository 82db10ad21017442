; from: 18
; to nvvm-9.2: rewritten nvvm-cached-loads
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1), i32)
define i32 @f(ptr addrspace(1) %p) {
  %x = call i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1) %p, i32 4)
  ret i32 %x
}
