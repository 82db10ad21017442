; from: 22
; to 11: refused kernel-byref
; to 12: no kernel-byref
define amdgpu_kernel void @f(ptr addrspace(4) byref(i32) %p) {
  ret void
}

; --- 11 ---
; refused: the `byref` attribute on a kernel in @f needs LLVM 12 [kernel-byref]
