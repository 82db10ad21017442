; from: 22
; to 14: rewritten atomic-fmax
; to 15: no atomic-fmax
define float @f(ptr %p) {
  %r = atomicrmw fmax ptr %p, float 1.0 monotonic
  ret float %r
}
