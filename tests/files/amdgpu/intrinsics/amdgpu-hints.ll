; from: 22
; to 14: dropped amdgpu-hints
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.setprio(i16 1)
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  ret void
}
