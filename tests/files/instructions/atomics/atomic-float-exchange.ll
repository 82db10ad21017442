; from: 22
; to 8: rewritten atomic-float-exchange
; to 9: no atomic-float-exchange
define float @f(ptr %p) {
  %r = atomicrmw xchg ptr %p, float 1.0 monotonic
  ret float %r
}
