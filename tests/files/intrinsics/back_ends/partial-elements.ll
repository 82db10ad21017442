; from: 22
; to 10: rewritten partial-elements
; to 11: no partial-elements
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 %p, i8 0, i32 6, i32 4)
  ret void
}

; --- 10 ---
; LLVM 10 assembly
define void @f(i32* %p) {
  %1 = zext i32 6 to i64
  %2 = lshr i64 %1, 2
  %3 = zext i8 0 to i32
  %4 = mul i32 %3, 16843009
  %5 = icmp eq i64 %2, 0
  br i1 %5, label %11, label %6

6:
  %7 = phi i64 [ 0, %0 ], [ %9, %6 ]
  %8 = getelementptr i32, i32* %p, i64 %7
  store atomic i32 %4, i32* %8 unordered, align 4
  %9 = add i64 %7, 1
  %10 = icmp eq i64 %9, %2
  br i1 %10, label %11, label %6

11:
  ret void
}

declare void @llvm.memset.element.unordered.atomic.p0i8.i32(i8*, i8, i32, i32)
