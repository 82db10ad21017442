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
  %1 = trunc i256 %n to i32
  %2 = and i32 %1, 1
  %3 = icmp ne i32 %2, 0
  %4 = lshr i256 %a, 1
  %5 = select i1 %3, i256 %4, i256 %a
  %6 = and i32 %1, 2
  %7 = icmp ne i32 %6, 0
  %8 = lshr i256 %5, 2
  %9 = select i1 %7, i256 %8, i256 %5
  %10 = and i32 %1, 4
  %11 = icmp ne i32 %10, 0
  %12 = lshr i256 %9, 4
  %13 = select i1 %11, i256 %12, i256 %9
  %14 = and i32 %1, 8
  %15 = icmp ne i32 %14, 0
  %16 = lshr i256 %13, 8
  %17 = select i1 %15, i256 %16, i256 %13
  %18 = and i32 %1, 16
  %19 = icmp ne i32 %18, 0
  %20 = lshr i256 %17, 16
  %21 = select i1 %19, i256 %20, i256 %17
  %22 = and i32 %1, 32
  %23 = icmp ne i32 %22, 0
  %24 = lshr i256 %21, 32
  %25 = select i1 %23, i256 %24, i256 %21
  %26 = and i32 %1, 64
  %27 = icmp ne i32 %26, 0
  %28 = lshr i256 %25, 64
  %29 = select i1 %27, i256 %28, i256 %25
  %30 = and i32 %1, 128
  %31 = icmp ne i32 %30, 0
  %32 = lshr i256 %29, 128
  %r = select i1 %31, i256 %32, i256 %29
  ret i256 %r
}
