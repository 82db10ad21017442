; from: 22
; to 17: rewritten oversized-atomics
; to 18: no oversized-atomics
target triple = "x86_64-unknown-linux-gnu"
define i128 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i128 1 acq_rel, align 16
  ret i128 %old
}
define void @g(ptr %p) "target-cpu"="haswell" {
  store atomic i128 0, ptr %p release, align 16
  ret void
}
