; from: 10
; to 14: rewritten amdgpu-denormals-as-attributes
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @reversed() "target-features"="+dpp,+fp32-denormals,-fp64-fp16-denormals" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

define amdgpu_kernel void @reversed() #1 {
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { "denormal-fp-math"="preserve-sign,preserve-sign" "denormal-fp-math-f32"="ieee,ieee" "target-features"="+dpp" }
