; from: 22
; to 20: rewritten aligned-stack-arguments
; to 21: no aligned-stack-arguments
target triple = "i686-unknown-linux-gnu"
define void @f(i32 %n, fp128 %x) {
  call void @f(i32 %n, fp128 %x)
  ret void
}

; --- 20 ---
; LLVM 20 assembly
target triple = "i686-unknown-linux-gnu"

define void @f(i32 %n, i32 %0, i32 %1, i32 %2, i64 %3, i64 %4) {
  %6 = zext i64 %3 to i128
  %7 = zext i64 %4 to i128
  %8 = shl i128 %7, 64
  %9 = or i128 %6, %8
  %x = bitcast i128 %9 to fp128
  %10 = bitcast fp128 %x to i128
  %11 = trunc i128 %10 to i64
  %12 = bitcast fp128 %x to i128
  %13 = lshr i128 %12, 64
  %14 = trunc i128 %13 to i64
  call void @f(i32 %n, i32 undef, i32 undef, i32 undef, i64 %11, i64 %14)
  ret void
}
