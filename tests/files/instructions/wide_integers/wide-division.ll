; from: 22
; to 15: rewritten wide-division
; to 16: no wide-division
define i256 @f(i256 %x, i256 %y) {
  %r = udiv i256 %x, %y
  ret i256 %r
}

; --- 15 ---
; LLVM 15 assembly
define i256 @f(i256 %x, i256 %y) {
  br label %1

1:
  %2 = phi i256 [ %x, %0 ], [ %r, %1 ]
  %3 = phi i256 [ 0, %0 ], [ %14, %1 ]
  %4 = phi i32 [ 256, %0 ], [ %15, %1 ]
  %5 = icmp slt i256 %3, 0
  %6 = lshr i256 %2, 255
  %7 = shl i256 %3, 1
  %8 = or i256 %7, %6
  %9 = icmp uge i256 %8, %y
  %10 = or i1 %9, %5
  %11 = sub i256 %8, %y
  %12 = shl i256 %2, 1
  %13 = zext i1 %10 to i256
  %r = or i256 %12, %13
  %14 = select i1 %10, i256 %11, i256 %8
  %15 = sub i32 %4, 1
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %17, label %1

17:
  ret i256 %r
}
