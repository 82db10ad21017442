; from: 22
; to 12: refused unaligned-atomics
; to 13: no unaligned-atomics
define i32 @f(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 monotonic, align 2
  ret i32 %r
}
