; from: 22
; to 8: rewritten atomic-fadd
; to 9: no atomic-fadd
define float @f(ptr %p) {
  %r = atomicrmw fadd ptr %p, float 1.0 release
  ret float %r
}
