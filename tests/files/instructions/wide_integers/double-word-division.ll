; from: 22
; to 15: rewritten double-word-division
; to 16: no double-word-division
target triple = "i686-unknown-linux-gnu"
define i96 @f(i96 %a, i96 %b) {
  %q = udiv i96 %a, %b
  ret i96 %q
}

; --- 15 ---
; LLVM 15 assembly
target triple = "i686-unknown-linux-gnu"

define i96 @f(i96 %a, i96 %b) {
  br label %1

1:
  %2 = phi i96 [ %a, %0 ], [ %q, %1 ]
  %3 = phi i96 [ 0, %0 ], [ %14, %1 ]
  %4 = phi i32 [ 96, %0 ], [ %15, %1 ]
  %5 = icmp slt i96 %3, 0
  %6 = lshr i96 %2, 95
  %7 = shl i96 %3, 1
  %8 = or i96 %7, %6
  %9 = icmp uge i96 %8, %b
  %10 = or i1 %9, %5
  %11 = sub i96 %8, %b
  %12 = shl i96 %2, 1
  %13 = zext i1 %10 to i96
  %q = or i96 %12, %13
  %14 = select i1 %10, i96 %11, i96 %8
  %15 = sub i32 %4, 1
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %17, label %1

17:
  ret i96 %q
}
