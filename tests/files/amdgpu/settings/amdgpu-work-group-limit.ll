; from: 11
; to 9: rewritten amdgpu-work-group-limit
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @small() "amdgpu-flat-work-group-size"="1,64" {
  ret void
}
