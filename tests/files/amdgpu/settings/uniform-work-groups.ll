; from: 23
; to 22: rewritten uniform-work-groups
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() "uniform-work-group-size" {
  ret void
}
