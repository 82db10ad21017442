; from: 22
; to nvvm-11.1: refused nvvm-half
; to nvvm-11.2: no nvvm-half
define half @f(half %x) {
  %r = fadd half %x, %x
  ret half %r
}

; --- nvvm-11.1 ---
; refused: `half`, before CUDA 11.2, in @f [nvvm-half]
