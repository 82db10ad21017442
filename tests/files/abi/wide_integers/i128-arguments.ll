; from: 22
; to 17: rewritten i128-arguments
; to 18: rewritten i128-arguments
; to 21: no i128-arguments
target triple = "x86_64-unknown-linux-gnu"
define i128 @f(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %wide, i64 %last) {
  %r = call i128 @f(i64 1, i64 2, i64 3, i64 4, i64 5, i128 %wide, i64 %last)
  ret i128 %r
}

; --- 17 ---
; LLVM 17 assembly
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %last, i64 %0, i64 %1) {
  %3 = zext i64 %0 to i128
  %4 = zext i64 %1 to i128
  %5 = shl i128 %4, 64
  %wide = or i128 %3, %5
  %6 = trunc i128 %wide to i64
  %7 = lshr i128 %wide, 64
  %8 = trunc i128 %7 to i64
  %r = call i128 @f(i64 1, i64 2, i64 3, i64 4, i64 5, i64 %last, i64 %6, i64 %8)
  ret i128 %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %last, i64 %0, i64 %1) {
  %3 = zext i64 %0 to i128
  %4 = zext i64 %1 to i128
  %5 = shl i128 %4, 64
  %wide = or i128 %3, %5
  %6 = trunc i128 %wide to i64
  %7 = lshr i128 %wide, 64
  %8 = trunc i128 %7 to i64
  %r = call i128 @f(i64 1, i64 2, i64 3, i64 4, i64 5, i64 %last, i64 %6, i64 %8)
  ret i128 %r
}
