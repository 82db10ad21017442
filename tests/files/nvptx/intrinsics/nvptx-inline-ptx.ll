; from: 22
; to 12: rewritten nvptx-inline-ptx
target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p3:32:32-i64:64"
define i32 @f(ptr addrspace(3) %tile) {
  %v = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(3) %tile)
  ret i32 %v
}
