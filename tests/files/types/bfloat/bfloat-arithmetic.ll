; from: 22
; to 14: rewritten bfloat-arithmetic
define void @f(ptr %p, double %d) {
  %a = load bfloat, ptr %p
  %b = fptrunc double %d to bfloat
  %c = fadd bfloat %a, %b
  %n = fneg bfloat %c
  store bfloat %n, ptr %p
  ret void
}

; --- 14 ---
; LLVM 14 assembly
define void @f(i16* %p, double %d) {
  %a = load i16, i16* %p, align 2
  %1 = fptrunc double %d to float
  %2 = fpext float %1 to double
  %3 = fcmp olt double %2, %d
  %4 = fcmp ogt double %2, %d
  %5 = bitcast float %1 to i32
  %6 = icmp slt i32 %5, 0
  %7 = select i1 %6, i1 %3, i1 %4
  %8 = zext i1 %7 to i32
  %9 = sub i32 %5, %8
  %10 = or i1 %3, %4
  %11 = zext i1 %10 to i32
  %12 = or i32 %9, %11
  %13 = bitcast i32 %12 to float
  %14 = bitcast float %13 to i32
  %15 = lshr i32 %14, 16
  %16 = and i32 %15, 1
  %17 = add i32 %14, 32767
  %18 = add i32 %17, %16
  %19 = lshr i32 %18, 16
  %20 = fcmp uno float %13, %13
  %21 = or i32 %15, 64
  %22 = select i1 %20, i32 %21, i32 %19
  %23 = trunc i32 %22 to i16
  %b = bitcast i16 %23 to i16
  %24 = bitcast i16 %a to i16
  %25 = zext i16 %24 to i32
  %26 = shl i32 %25, 16
  %27 = bitcast i32 %26 to float
  %28 = bitcast i16 %b to i16
  %29 = zext i16 %28 to i32
  %30 = shl i32 %29, 16
  %31 = bitcast i32 %30 to float
  %32 = fadd float %27, %31
  %33 = bitcast float %32 to i32
  %34 = lshr i32 %33, 16
  %35 = and i32 %34, 1
  %36 = add i32 %33, 32767
  %37 = add i32 %36, %35
  %38 = lshr i32 %37, 16
  %39 = fcmp uno float %32, %32
  %40 = or i32 %34, 64
  %41 = select i1 %39, i32 %40, i32 %38
  %42 = trunc i32 %41 to i16
  %c = bitcast i16 %42 to i16
  %43 = bitcast i16 %c to i16
  %44 = xor i16 %43, -32768
  %n = bitcast i16 %44 to i16
  store i16 %n, i16* %p, align 2
  ret void
}
