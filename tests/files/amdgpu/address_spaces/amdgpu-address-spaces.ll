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

; --- 6 ---
; LLVM 6 assembly
target datalayout = "e-p:32:32-p1:64:64-p2:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64"
target triple = "amdgcn-amd-amdhsa"

define void @f(i32 addrspace(4)* %flat, i32 addrspace(2)* %constant) #0 {
  %private = alloca i32, align 4
  %x = load i32, i32 addrspace(2)* %constant, align 4
  store i32 %x, i32* %private, align 4
  store i32 %x, i32 addrspace(4)* %flat, align 4
  ret void
}

attributes #0 = { "target-features"="+fp32-denormals,+fp64-fp16-denormals" "amdgpu-flat-work-group-size"="1,1024" }
