; from: 22
; to 18: rewritten gpu-wide-division
; to nvvm-9.2: rewritten gpu-wide-division
target triple = "nvptx64-nvidia-cuda"
define i128 @f(i128 %a, i128 %b) {
  %q = udiv i128 %a, %b
  ret i128 %q
}

; --- 18 ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define i128 @f(i128 %a, i128 %b) {
  br label %1

1:
  %2 = phi i128 [ %a, %0 ], [ %q, %1 ]
  %3 = phi i128 [ 0, %0 ], [ %14, %1 ]
  %4 = phi i32 [ 128, %0 ], [ %15, %1 ]
  %5 = icmp slt i128 %3, 0
  %6 = lshr i128 %2, 127
  %7 = shl i128 %3, 1
  %8 = or i128 %7, %6
  %9 = icmp uge i128 %8, %b
  %10 = or i1 %9, %5
  %11 = sub i128 %8, %b
  %12 = shl i128 %2, 1
  %13 = zext i1 %10 to i128
  %q = or i128 %12, %13
  %14 = select i1 %10, i128 %11, i128 %8
  %15 = sub i32 %4, 1
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %17, label %1

17:
  ret i128 %q
}

; --- nvvm-9.2 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i128 @f(i128 %a, i128 %b) {
  br label %1

; <label>:1:
  %2 = phi i128 [ %a, %0 ], [ %q, %1 ]
  %3 = phi i128 [ 0, %0 ], [ %28, %1 ]
  %4 = phi i32 [ 128, %0 ], [ %29, %1 ]
  %5 = icmp slt i128 %3, 0
  %6 = lshr i128 %2, 127
  %7 = shl i128 %3, 1
  %8 = or i128 %7, %6
  %9 = icmp uge i128 %8, %b
  %10 = or i1 %9, %5
  %11 = trunc i128 %8 to i64
  %12 = trunc i128 %b to i64
  %13 = lshr i128 %8, 64
  %14 = trunc i128 %13 to i64
  %15 = lshr i128 %b, 64
  %16 = trunc i128 %15 to i64
  %17 = sub i64 %11, %12
  %18 = icmp ult i64 %11, %12
  %19 = sext i1 %18 to i64
  %20 = sub i64 %14, %16
  %21 = add i64 %20, %19
  %22 = zext i64 %17 to i128
  %23 = zext i64 %21 to i128
  %24 = shl i128 %23, 64
  %25 = or i128 %24, %22
  %26 = shl i128 %2, 1
  %27 = zext i1 %10 to i128
  %q = or i128 %26, %27
  %28 = select i1 %10, i128 %25, i128 %8
  %29 = sub i32 %4, 1
  %30 = icmp eq i32 %29, 0
  br i1 %30, label %31, label %1

; <label>:31:
  ret i128 %q
}
