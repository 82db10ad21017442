; from: 22
; to 18: rewritten amdgpu-code-object-version
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}

; --- 18 ---
; LLVM 18 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  ret void
}

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"amdgpu_code_object_version", i32 500}
