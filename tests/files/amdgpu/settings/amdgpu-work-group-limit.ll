; from: 11
; to 9: rewritten amdgpu-work-group-limit
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @small() "amdgpu-flat-work-group-size"="1,64" {
  ret void
}

; --- 9 ---
; LLVM 9 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

define amdgpu_kernel void @small() #1 {
  ret void
}

attributes #0 = { "target-features"="+fp32-denormals,+fp64-fp16-denormals" "amdgpu-flat-work-group-size"="1,1024" }
attributes #1 = { "amdgpu-flat-work-group-size"="1,64" "target-features"="+fp32-denormals,+fp64-fp16-denormals" }
