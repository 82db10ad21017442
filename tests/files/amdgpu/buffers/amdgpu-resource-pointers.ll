; from: 22
; to 16: rewritten amdgpu-resource-pointers
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8"
define float @f(ptr addrspace(1) %p, i32 %at) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 0, i64 4096, i32 159744)
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) readonly %buffer, i32 %at, i32 0, i32 0)
  ret float %x
}
