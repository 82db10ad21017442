; from: 22
; to 20: rewritten atomic-fmaximum
; to 21: no atomic-fmaximum
define float @f(ptr %p) {
  %r = atomicrmw fmaximum ptr %p, float 1.0 monotonic
  ret float %r
}
