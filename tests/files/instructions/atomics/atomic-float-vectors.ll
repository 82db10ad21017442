; from: 22
; to 18: rewritten atomic-float-vectors
; to 19: no atomic-float-vectors
define <2 x half> @f(ptr %p, <2 x half> %v) {
  %r = atomicrmw fadd ptr %p, <2 x half> %v monotonic
  ret <2 x half> %r
}

; --- 18 ---
; LLVM 18 assembly
define <2 x half> @f(ptr %p, <2 x half> %v) {
  br label %1

1:
  %2 = phi i32 [ 0, %0 ], [ %6, %1 ]
  %r = bitcast i32 %2 to <2 x half>
  %3 = fadd <2 x half> %r, %v
  %4 = bitcast <2 x half> %3 to i32
  %5 = cmpxchg ptr %p, i32 %2, i32 %4 monotonic monotonic
  %6 = extractvalue { i32, i1 } %5, 0
  %7 = extractvalue { i32, i1 } %5, 1
  br i1 %7, label %8, label %1

8:
  ret <2 x half> %r
}
