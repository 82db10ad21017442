; from: 22
; to nvvm-12.9: rewritten nvvm-inline-ptx
; to nvvm-12.9 --arch compute_70: refused nvvm-inline-ptx
; to nvvm-9.2: refused nvvm-inline-ptx
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr addrspace(3) %tile, float %x, i64 %state) {
  %v = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(3) %tile)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  %done = call i1 @llvm.nvvm.mbarrier.test.wait.shared(ptr addrspace(3) %tile, i64 %state)
  %time = call i64 @llvm.nvvm.read.ptx.sreg.clock64()
  %pair = call <2 x half> @llvm.nvvm.ff2f16x2.rn(float %x, float %x)
  ret void
}
