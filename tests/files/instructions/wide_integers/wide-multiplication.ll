; from: 22
; to 3.9: rewritten wide-multiplication
; to 4: no wide-multiplication
define i129 @f(i129 %x) {
  %r = mul i129 %x, %x
  ret i129 %r
}

; --- 3.9 ---
; LLVM 3.9 assembly
define i129 @f(i129 %x) {
  %1 = lshr i129 %x, 0
  %2 = trunc i129 %1 to i64
  %3 = zext i64 %2 to i128
  %4 = lshr i129 %x, 64
  %5 = trunc i129 %4 to i64
  %6 = zext i64 %5 to i128
  %7 = lshr i129 %x, 128
  %8 = trunc i129 %7 to i64
  %9 = zext i64 %8 to i128
  %10 = lshr i129 %x, 0
  %11 = trunc i129 %10 to i64
  %12 = zext i64 %11 to i128
  %13 = lshr i129 %x, 64
  %14 = trunc i129 %13 to i64
  %15 = zext i64 %14 to i128
  %16 = lshr i129 %x, 128
  %17 = trunc i129 %16 to i64
  %18 = zext i64 %17 to i128
  %19 = mul i128 %3, %12
  %20 = zext i128 %19 to i129
  %21 = shl i129 %20, 0
  %22 = add i129 0, %21
  %23 = mul i128 %3, %15
  %24 = zext i128 %23 to i129
  %25 = shl i129 %24, 64
  %26 = add i129 %22, %25
  %27 = mul i128 %3, %18
  %28 = zext i128 %27 to i129
  %29 = shl i129 %28, 128
  %30 = add i129 %26, %29
  %31 = mul i128 %6, %12
  %32 = zext i128 %31 to i129
  %33 = shl i129 %32, 64
  %34 = add i129 %30, %33
  %35 = mul i128 %6, %15
  %36 = zext i128 %35 to i129
  %37 = shl i129 %36, 128
  %38 = add i129 %34, %37
  %39 = mul i128 %9, %12
  %40 = zext i128 %39 to i129
  %41 = shl i129 %40, 128
  %r = add i129 %38, %41
  ret i129 %r
}
