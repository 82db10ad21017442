; from: 22
; to 14: rewritten atomic-pointer-swap
; to 15: no atomic-pointer-swap
define ptr @f(ptr %p) {
  %r = atomicrmw xchg ptr %p, ptr null monotonic
  ret ptr %r
}
