; from: 23
; to 22: rewritten elementwise-atomics
; to 23: no elementwise-atomics
define <2 x i32> @f(ptr %p, <2 x i32> %v) {
  %r = atomicrmw elementwise add ptr %p, <2 x i32> %v monotonic
  ret <2 x i32> %r
}

; --- 22 ---
; LLVM 22 assembly
define <2 x i32> @f(ptr %p, <2 x i32> %v) {
  br label %1

1:
  %2 = phi i64 [ 0, %0 ], [ %6, %1 ]
  %r = bitcast i64 %2 to <2 x i32>
  %3 = add <2 x i32> %r, %v
  %4 = bitcast <2 x i32> %3 to i64
  %5 = cmpxchg ptr %p, i64 %2, i64 %4 monotonic monotonic
  %6 = extractvalue { i64, i1 } %5, 0
  %7 = extractvalue { i64, i1 } %5, 1
  br i1 %7, label %8, label %1

8:
  ret <2 x i32> %r
}
