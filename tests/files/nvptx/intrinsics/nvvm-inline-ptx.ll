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

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(i8 addrspace(3)* %tile, float %x, i64 %state) {
  %v = call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {$0}, [$1];", "=r,l,~{memory}"(i8 addrspace(3)* %tile) #0
  call void @llvm.nvvm.barrier0()
  call void asm sideeffect "cp.async.wait_group $0;", "n,~{memory}"(i32 1) #0
  %1 = call i32 asm sideeffect "{ .reg .pred t0; mbarrier.test_wait.shared.b64 t0, [$1], $2; selp.b32 $0, 1, 0, t0; }", "=r,l,l,~{memory}"(i8 addrspace(3)* %tile, i64 %state) #0
  %done = trunc i32 %1 to i1
  %time = call i64 asm sideeffect "mov.u64 $0, %clock64;", "=l,~{memory}"() #0
  %2 = call i32 asm "cvt.rn.f16x2.f32 $0, $1, $2;", "=r,f,f"(float %x, float %x) #1
  %pair = bitcast i32 %2 to <2 x half>
  ret void
}

declare void @llvm.nvvm.barrier0()

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}

; --- nvvm-12.9 --arch compute_70 ---
; refused: `llvm.nvvm.cp.async.wait.group`, which needs sm_80, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.ff2f16x2.rn`, which needs sm_80, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16`, which needs sm_75, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.mbarrier.test.wait.shared`, which needs sm_80, in @f [nvvm-inline-ptx]

; --- nvvm-9.2 ---
; refused: `half`, before CUDA 11.2, in @f [nvvm-half]
; refused: `llvm.nvvm.cp.async.wait.group`, which needs CUDA 11.0, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.ff2f16x2.rn`, which needs CUDA 11.0, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16`, which needs CUDA 10.2, in @f [nvvm-inline-ptx]
; refused: `llvm.nvvm.mbarrier.test.wait.shared`, which needs CUDA 11.0, in @f [nvvm-inline-ptx]
