; from: 22
; to 3.4: rewritten nvptx-atomic-loops
; to 3.5: no nvptx-atomic-loops
target triple = "nvptx64-nvidia-cuda"
define i64 @f(ptr %p, i64 %a) {
  %r = atomicrmw umax ptr %p, i64 %a monotonic
  ret i64 %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "nvptx64-nvidia-cuda"

define i64 @f(i64* %p, i64 %a) {
  br label %1

; <label>:1:
  %r = phi i64 [ 0, %0 ], [ %8, %1 ]
  %2 = icmp ugt i64 %r, %a
  %3 = select i1 %2, i64 %r, i64 %a
  %4 = cmpxchg i64* %p, i64 %r, i64 %3 monotonic
  %5 = icmp eq i64 %4, %r
  %6 = insertvalue { i64, i1 } undef, i64 %4, 0
  %7 = insertvalue { i64, i1 } %6, i1 %5, 1
  %8 = extractvalue { i64, i1 } %7, 0
  %9 = extractvalue { i64, i1 } %7, 1
  br i1 %9, label %10, label %1

; <label>:10:
  ret i64 %r
}
