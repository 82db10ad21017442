; from: 22
; to 18: dropped amdgpu-unneeded-inputs
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() "amdgpu-no-queue-ptr" "amdgpu-waves-per-eu"="2" {
  ret void
}

; --- 18 ---
; LLVM 18 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

attributes #0 = { "amdgpu-waves-per-eu"="2" }
