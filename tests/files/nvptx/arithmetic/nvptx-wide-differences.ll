; from: 22
; to 6: rewritten nvptx-wide-differences
; to 7: no nvptx-wide-differences
target triple = "nvptx64-nvidia-cuda"
define i128 @f(i128 %a, i128 %b) {
  %r = sub i128 %a, %b
  ret i128 %r
}

; --- 6 ---
; LLVM 6 assembly
target triple = "nvptx64-nvidia-cuda"

define i128 @f(i128 %a, i128 %b) {
  %1 = trunc i128 %a to i64
  %2 = trunc i128 %b to i64
  %3 = lshr i128 %a, 64
  %4 = trunc i128 %3 to i64
  %5 = lshr i128 %b, 64
  %6 = trunc i128 %5 to i64
  %7 = sub i64 %1, %2
  %8 = icmp ult i64 %1, %2
  %9 = sext i1 %8 to i64
  %10 = sub i64 %4, %6
  %11 = add i64 %10, %9
  %12 = zext i64 %7 to i128
  %13 = zext i64 %11 to i128
  %14 = shl i128 %13, 64
  %r = or i128 %14, %12
  ret i128 %r
}
