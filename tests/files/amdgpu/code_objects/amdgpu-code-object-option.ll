; from: 22
; to 16: kept amdgpu-code-object-option
; to 13: refused amdgpu-code-object-option
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  %p = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}

; --- 16 ---
; LLVM 16 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  %p = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}

declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"amdgpu_code_object_version", i32 500}

; --- 13 ---
; refused: a kernel that reads the hidden arguments of code object version 5 needs LLVM 14 [amdgpu-code-object-option]
