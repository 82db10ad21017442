; from: 10
; to 14: rewritten amdgpu-denormals-as-attributes
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @reversed() "target-features"="+dpp,+fp32-denormals,-fp64-fp16-denormals" {
  ret void
}
