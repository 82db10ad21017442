; from: 22
; to nvvm-12.9: refused nvvm-unsupported-atomics
; to nvvm-13.5 --arch compute_100: no nvvm-unsupported-atomics
define i128 @f(ptr %p) {
  %v = load atomic i128, ptr %p acquire, align 16
  ret i128 %v
}

; --- nvvm-12.9 ---
; refused: an atomic instruction that is unaligned, wider than 64 bits or not in PTX in @f [nvvm-unsupported-atomics]
