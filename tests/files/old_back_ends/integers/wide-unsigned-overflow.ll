; from: 22
; to 2.9: rewritten wide-unsigned-overflow
; to 4: no wide-unsigned-overflow
define { i72, i1 } @f(i72 %a, i72 %b) {
  %r = call { i72, i1 } @llvm.umul.with.overflow.i72(i72 %a, i72 %b)
  ret { i72, i1 } %r
}

; --- 2.9 ---
; LLVM 2.9 assembly
define { i72, i1 } @f(i72 %a, i72 %b) {
  %1 = zext i72 %a to i144
  %2 = zext i72 %b to i144
  %3 = lshr i144 %1, 0
  %4 = trunc i144 %3 to i64
  %5 = zext i64 %4 to i128
  %6 = lshr i144 %1, 64
  %7 = trunc i144 %6 to i64
  %8 = zext i64 %7 to i128
  %9 = lshr i144 %1, 128
  %10 = trunc i144 %9 to i64
  %11 = zext i64 %10 to i128
  %12 = lshr i144 %2, 0
  %13 = trunc i144 %12 to i64
  %14 = zext i64 %13 to i128
  %15 = lshr i144 %2, 64
  %16 = trunc i144 %15 to i64
  %17 = zext i64 %16 to i128
  %18 = lshr i144 %2, 128
  %19 = trunc i144 %18 to i64
  %20 = zext i64 %19 to i128
  %21 = mul i128 %5, %14
  %22 = zext i128 %21 to i144
  %23 = shl i144 %22, 0
  %24 = add i144 0, %23
  %25 = mul i128 %5, %17
  %26 = zext i128 %25 to i144
  %27 = shl i144 %26, 64
  %28 = add i144 %24, %27
  %29 = mul i128 %5, %20
  %30 = zext i128 %29 to i144
  %31 = shl i144 %30, 128
  %32 = add i144 %28, %31
  %33 = mul i128 %8, %14
  %34 = zext i128 %33 to i144
  %35 = shl i144 %34, 64
  %36 = add i144 %32, %35
  %37 = mul i128 %8, %17
  %38 = zext i128 %37 to i144
  %39 = shl i144 %38, 128
  %40 = add i144 %36, %39
  %41 = mul i128 %11, %14
  %42 = zext i128 %41 to i144
  %43 = shl i144 %42, 128
  %44 = add i144 %40, %43
  %45 = trunc i144 %44 to i72
  %46 = zext i72 %45 to i144
  %47 = icmp ne i144 %46, %44
  %48 = insertvalue { i72, i1 } undef, i72 %45, 0
  %r = insertvalue { i72, i1 } %48, i1 %47, 1
  ret { i72, i1 } %r
}
