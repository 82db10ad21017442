; from: 22
; to 10: rewritten amdgpu-denormals-as-features
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @flushing() "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-features"="+dpp" {
  ret void
}

; --- 10 ---
; LLVM 10 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

define amdgpu_kernel void @flushing() #1 {
  ret void
}

attributes #0 = { "target-features"="+fp32-denormals,+fp64-fp16-denormals" }
attributes #1 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-features"="+dpp,-fp32-denormals,+fp64-fp16-denormals" }
