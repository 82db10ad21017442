; from: 22
; to 16: rewritten amdgpu-resource-pointers
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8"
define float @f(ptr addrspace(1) %p, i32 %at) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) readonly %buffer, i32 %at, i32 0, i32 0)
  ret float %x
}

; --- 16 ---
; LLVM 16 assembly
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

define float @f(ptr addrspace(1) %p, i32 %at) {
  %1 = ptrtoint ptr addrspace(1) %p to i64
  %2 = lshr i64 %1, 32
  %3 = trunc i64 %1 to i32
  %4 = trunc i64 %2 to i32
  %5 = zext i16 0 to i32
  %6 = trunc i64 4096 to i32
  %7 = and i32 %4, 65535
  %8 = shl i32 %5, 16
  %9 = or i32 %7, %8
  %10 = insertelement <4 x i32> undef, i32 %3, i32 0
  %11 = insertelement <4 x i32> %10, i32 %9, i32 1
  %12 = insertelement <4 x i32> %11, i32 %6, i32 2
  %buffer = insertelement <4 x i32> %12, i32 159744, i32 3
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  ret float %x
}

declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
