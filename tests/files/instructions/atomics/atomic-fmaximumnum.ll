; from: 23
; to 22: rewritten atomic-fmaximumnum
; to 23: no atomic-fmaximumnum
define float @f(ptr %p) {
  %r = atomicrmw fmaximumnum ptr %p, float 1.0 monotonic
  ret float %r
}
