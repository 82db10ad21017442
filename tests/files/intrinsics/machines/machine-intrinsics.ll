; from: 22
; to 7: rewritten machine-intrinsics
; to 3.4: rewritten machine-intrinsics
; to 8: no machine-intrinsics
target triple = "x86_64-unknown-linux-gnu"
define { i8, i64 } @f(i8 %a, i64 %b, i64 %c) {
  %r = call { i8, i64 } @llvm.x86.addcarry.64(i8 %a, i64 %b, i64 %c)
  ret { i8, i64 } %r
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

define { i8, i64 } @f(i8 %a, i64 %b, i64 %c) {
  %1 = zext i64 %b to i128
  %2 = zext i64 %c to i128
  %3 = icmp ne i8 %a, 0
  %4 = zext i1 %3 to i128
  %5 = add i128 %1, %2
  %6 = add i128 %5, %4
  %7 = lshr i128 %6, 64
  %8 = icmp ne i128 %7, 0
  %9 = zext i1 %8 to i8
  %10 = trunc i128 %6 to i64
  %11 = insertvalue { i8, i64 } undef, i8 %9, 0
  %r = insertvalue { i8, i64 } %11, i64 %10, 1
  ret { i8, i64 } %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "x86_64-unknown-linux-gnu"

define { i8, i64 } @f(i8 %a, i64 %b, i64 %c) {
  %1 = zext i64 %b to i128
  %2 = zext i64 %c to i128
  %3 = icmp ne i8 %a, 0
  %4 = zext i1 %3 to i128
  %5 = add i128 %1, %2
  %6 = add i128 %5, %4
  %7 = lshr i128 %6, 64
  %8 = icmp ne i128 %7, 0
  %9 = zext i1 %8 to i8
  %10 = trunc i128 %6 to i64
  %11 = insertvalue { i8, i64 } undef, i8 %9, 0
  %r = insertvalue { i8, i64 } %11, i64 %10, 1
  ret { i8, i64 } %r
}
