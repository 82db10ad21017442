; from: 22
; to 18: rewritten atomic-float-vectors
; to 19: no atomic-float-vectors
define <2 x half> @f(ptr %p, <2 x half> %v) {
  %r = atomicrmw fadd ptr %p, <2 x half> %v monotonic
  ret <2 x half> %r
}
