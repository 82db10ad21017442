; from: 22
; to 3.0: rewritten atomic-loops
; to 3.2: no atomic-loops
define i32 @f(ptr %p, i32 %a) {
  %r = atomicrmw nand ptr %p, i32 %a seq_cst
  ret i32 %r
}

; --- 3.0 ---
; LLVM 3.0 assembly
define i32 @f(i32* %p, i32 %a) {
  br label %1

; <label>:1:
  %r = phi i32 [ 0, %0 ], [ %8, %1 ]
  %2 = and i32 %r, %a
  %3 = xor i32 %2, -1
  %4 = cmpxchg i32* %p, i32 %r, i32 %3 seq_cst
  %5 = icmp eq i32 %4, %r
  %6 = insertvalue { i32, i1 } undef, i32 %4, 0
  %7 = insertvalue { i32, i1 } %6, i1 %5, 1
  %8 = extractvalue { i32, i1 } %7, 0
  %9 = extractvalue { i32, i1 } %7, 1
  br i1 %9, label %10, label %1

; <label>:10:
  ret i32 %r
}
