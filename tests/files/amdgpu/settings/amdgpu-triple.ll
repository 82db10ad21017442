; from: 23
; to 18: rewritten amdgpu-triple
target triple = "amdgpu9.0a-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
define amdgpu_kernel void @other() "target-cpu"="gfx942" {
  ret void
}

; --- 18 ---
; LLVM 18 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() #0 {
  ret void
}

define amdgpu_kernel void @other() #1 {
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
attributes #1 = { "target-cpu"="gfx942" }
