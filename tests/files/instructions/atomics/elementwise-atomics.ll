; from: 23
; to 22: rewritten elementwise-atomics
; to 23: no elementwise-atomics
define <2 x i32> @f(ptr %p, <2 x i32> %v) {
  %r = atomicrmw elementwise add ptr %p, <2 x i32> %v monotonic
  ret <2 x i32> %r
}
