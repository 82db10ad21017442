; from: 22
; to 3.2: dropped fast-math
; to 3.3: no fast-math
define float @f(float %x) {
  %r = fadd nnan float %x, %x
  ret float %r
}
