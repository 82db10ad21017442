; from: 22
; to 15: rewritten atomic-wrap
; to 16: no atomic-wrap
define i32 @f(ptr %p) {
  %r = atomicrmw uinc_wrap ptr %p, i32 9 monotonic
  ret i32 %r
}
