; from: 22
; to 15: rewritten atomic-wrap
; to 16: no atomic-wrap
define i32 @f(ptr %p) {
  %r = atomicrmw uinc_wrap ptr %p, i32 9 monotonic
  ret i32 %r
}

; --- 15 ---
; LLVM 15 assembly
define i32 @f(ptr %p) {
  br label %1

1:
  %r = phi i32 [ 0, %0 ], [ %6, %1 ]
  %2 = icmp uge i32 %r, 9
  %3 = add i32 %r, 1
  %4 = select i1 %2, i32 0, i32 %3
  %5 = cmpxchg ptr %p, i32 %r, i32 %4 monotonic monotonic
  %6 = extractvalue { i32, i1 } %5, 0
  %7 = extractvalue { i32, i1 } %5, 1
  br i1 %7, label %8, label %1

8:
  ret i32 %r
}
