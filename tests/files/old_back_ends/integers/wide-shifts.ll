; from: 22
; to 3.4: rewritten wide-shifts
; to 3.8: no wide-shifts
define i256 @f(i256 %a, i256 %n) {
  %r = lshr i256 %a, %n
  ret i256 %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
define i256 @f(i256 %a, i256 %n) {
  %1 = alloca i256
  %2 = alloca i256
  %3 = alloca i256
  %4 = alloca i256
  %5 = alloca i256
  %6 = alloca i256
  %7 = alloca i256
  %8 = alloca i256
  %9 = trunc i256 %n to i32
  %10 = and i32 %9, 1
  %11 = icmp ne i32 %10, 0
  %12 = lshr i256 %a, 1
  store volatile i256 %12, i256* %1
  %13 = load volatile i256* %1
  %14 = select i1 %11, i256 %13, i256 %a
  %15 = and i32 %9, 2
  %16 = icmp ne i32 %15, 0
  %17 = lshr i256 %14, 2
  store volatile i256 %17, i256* %2
  %18 = load volatile i256* %2
  %19 = select i1 %16, i256 %18, i256 %14
  %20 = and i32 %9, 4
  %21 = icmp ne i32 %20, 0
  %22 = lshr i256 %19, 4
  store volatile i256 %22, i256* %3
  %23 = load volatile i256* %3
  %24 = select i1 %21, i256 %23, i256 %19
  %25 = and i32 %9, 8
  %26 = icmp ne i32 %25, 0
  %27 = lshr i256 %24, 8
  store volatile i256 %27, i256* %4
  %28 = load volatile i256* %4
  %29 = select i1 %26, i256 %28, i256 %24
  %30 = and i32 %9, 16
  %31 = icmp ne i32 %30, 0
  %32 = lshr i256 %29, 16
  store volatile i256 %32, i256* %5
  %33 = load volatile i256* %5
  %34 = select i1 %31, i256 %33, i256 %29
  %35 = and i32 %9, 32
  %36 = icmp ne i32 %35, 0
  %37 = lshr i256 %34, 32
  store volatile i256 %37, i256* %6
  %38 = load volatile i256* %6
  %39 = select i1 %36, i256 %38, i256 %34
  %40 = and i32 %9, 64
  %41 = icmp ne i32 %40, 0
  %42 = lshr i256 %39, 64
  store volatile i256 %42, i256* %7
  %43 = load volatile i256* %7
  %44 = select i1 %41, i256 %43, i256 %39
  %45 = and i32 %9, 128
  %46 = icmp ne i32 %45, 0
  %47 = lshr i256 %44, 128
  store volatile i256 %47, i256* %8
  %48 = load volatile i256* %8
  %r = select i1 %46, i256 %48, i256 %44
  ret i256 %r
}
