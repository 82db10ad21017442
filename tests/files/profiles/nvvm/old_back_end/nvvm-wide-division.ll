; from: 22
; to nvvm-11.1: refused nvvm-wide-division
; to nvvm-11.2: no nvvm-wide-division
define i128 @f(i128 %x, i128 %y) {
  %r = udiv i128 %x, %y
  ret i128 %r
}

; --- nvvm-11.1 ---
; refused: a division wider than 64 bits, before CUDA 11.2, in @f [nvvm-wide-division]
