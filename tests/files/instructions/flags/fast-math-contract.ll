; from: 22
; to 4: dropped fast-math-contract
; to 5: no fast-math-contract
define float @f(float %x) {
  %r = fadd contract float %x, %x
  ret float %r
}
