; from: 23
; to 18: rewritten amdgpu-triple
target triple = "amdgpu9.0a-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @other() "target-cpu"="gfx942" {
  ret void
}
