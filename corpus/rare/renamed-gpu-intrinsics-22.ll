; 3.8 --allow unavailable-intrinsics has: call void @llvm.nvvm.barrier0()
; 7 --allow unavailable-intrinsics has: call void @llvm.nvvm.bar.sync(i32 %barrier)
; 7 --allow unavailable-intrinsics has: call void @llvm.nvvm.barrier.sync.cnt(i32 1, i32 64)
; 14 --allow unavailable-intrinsics has: call i32 @llvm.nvvm.barrier0.or(i32 %1)
; 14 --allow unavailable-intrinsics has: %any = icmp ne i32 %2, 0
; 14 --allow unavailable-intrinsics has: %count = call i32 @llvm.nvvm.barrier0.popc(
; 18 has: call float @llvm.nvvm.fabs.f(float %x)
; 18 has: call <2 x half> @llvm.nvvm.ex2.approx.f16x2(<2 x half> %pair)
; 21 has: @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
target triple = "nvptx64-nvidia-cuda"
define void @f(i32 %barrier, i1 %vote, float %x, <2 x half> %pair) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %barrier)
  call void @llvm.nvvm.barrier.cta.sync.count(i32 1, i32 64)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %vote)
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %any)
  %magnitude = call float @llvm.nvvm.fabs.f32(float %x)
  %powers = call <2 x half> @llvm.nvvm.ex2.approx.v2f16(<2 x half> %pair)
  ret void
}
