; from: 14
; to 21: refused kernel-calls
; to 20: no kernel-calls
define spir_kernel void @f() {
  call spir_kernel void @f()
  ret void
}

; --- 21 ---
; refused: a call with the convention of a kernel or a shader in @f needs LLVM 20 or older [kernel-calls]
