; from: 23
; to 22: rewritten uniform-work-groups
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() "uniform-work-group-size" {
  ret void
}

; --- 22 ---
; LLVM 22 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

attributes #0 = { "uniform-work-group-size"="true" }
