; from: 22
; to 6: rewritten amdgpu-address-spaces
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8"
define void @f(ptr %flat, ptr addrspace(4) %constant) {
  %private = alloca i32, addrspace(5)
  %x = load i32, ptr addrspace(4) %constant
  store i32 %x, ptr addrspace(5) %private
  store i32 %x, ptr %flat
  ret void
}
