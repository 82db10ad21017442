; from: 22
; to spir-1.2: refused spir-undescribed-kernel
target triple = "spir64"
define spir_kernel void @f(i32 %x) {
  ret void
}

; --- spir-1.2 ---
; refused: a kernel without `!kernel_arg_type` and its kin in @f [spir-undescribed-kernel]
