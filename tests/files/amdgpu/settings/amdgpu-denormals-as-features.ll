; from: 22
; to 10: rewritten amdgpu-denormals-as-features
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @flushing() "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-features"="+dpp" {
  ret void
}
