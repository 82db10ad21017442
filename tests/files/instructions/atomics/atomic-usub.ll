; from: 22
; to 19: rewritten atomic-usub
; to 20: no atomic-usub
define i32 @f(ptr %p) {
  %r = atomicrmw usub_cond ptr %p, i32 9 monotonic
  ret i32 %r
}
