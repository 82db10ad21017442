; from: 14
; to 21: refused amdgpu-generic-allocas
; to 20: no amdgpu-generic-allocas
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %slot = alloca i32
  ret void
}

; --- 21 ---
; refused: an `alloca` outside address space 5 on AMDGPU in @f needs LLVM 20 or older [amdgpu-generic-allocas]
