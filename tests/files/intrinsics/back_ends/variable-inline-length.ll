; from: 22
; to 18: rewritten variable-inline-length
; to 19: no variable-inline-length
define void @f(ptr %p, i64 %n) {
  call void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}

; --- 18 ---
; LLVM 18 assembly
define void @f(ptr %p, i64 %n) {
  %1 = icmp eq i64 %n, 0
  br i1 %1, label %7, label %2

2:
  %3 = phi i64 [ 0, %0 ], [ %5, %2 ]
  %4 = getelementptr i8, ptr %p, i64 %3
  store volatile i8 0, ptr %4, align 1
  %5 = add i64 %3, 1
  %6 = icmp eq i64 %5, %n
  br i1 %6, label %7, label %2

7:
  ret void
}

declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
