; from: 22
; to 3.2: rewritten short-vector-concatenation
; to 3.4: no short-vector-concatenation
target triple = "x86_64-unknown-linux-gnu"
define <4 x i8> @f(<2 x i8> %a, <2 x i8> %b) {
  %r = shufflevector <2 x i8> %a, <2 x i8> %b, <4 x i32> <i32 0, i32 1, i32 poison, i32 3>
  ret <4 x i8> %r
}

; --- 3.2 ---
; LLVM 3.2 assembly
target triple = "x86_64-unknown-linux-gnu"

define <16 x i8> @f(<16 x i8>, <16 x i8>) {
  %a = shufflevector <16 x i8> %0, <16 x i8> undef, <2 x i32> <i32 0, i32 1>
  %b = shufflevector <16 x i8> %1, <16 x i8> undef, <2 x i32> <i32 0, i32 1>
  %3 = extractelement <2 x i8> %a, i32 0
  %4 = extractelement <2 x i8> %a, i32 1
  %5 = extractelement <2 x i8> %b, i32 1
  %6 = insertelement <4 x i8> undef, i8 %3, i32 0
  %7 = insertelement <4 x i8> %6, i8 %4, i32 1
  %8 = insertelement <4 x i8> %7, i8 undef, i32 2
  %r = insertelement <4 x i8> %8, i8 %5, i32 3
  %9 = extractelement <4 x i8> %r, i32 0
  %10 = extractelement <4 x i8> %r, i32 1
  %11 = extractelement <4 x i8> %r, i32 2
  %12 = extractelement <4 x i8> %r, i32 3
  %13 = insertelement <16 x i8> undef, i8 %9, i32 0
  %14 = insertelement <16 x i8> %13, i8 %10, i32 1
  %15 = insertelement <16 x i8> %14, i8 %11, i32 2
  %16 = insertelement <16 x i8> %15, i8 %12, i32 3
  %17 = insertelement <16 x i8> %16, i8 undef, i32 4
  %18 = insertelement <16 x i8> %17, i8 undef, i32 5
  %19 = insertelement <16 x i8> %18, i8 undef, i32 6
  %20 = insertelement <16 x i8> %19, i8 undef, i32 7
  %21 = insertelement <16 x i8> %20, i8 undef, i32 8
  %22 = insertelement <16 x i8> %21, i8 undef, i32 9
  %23 = insertelement <16 x i8> %22, i8 undef, i32 10
  %24 = insertelement <16 x i8> %23, i8 undef, i32 11
  %25 = insertelement <16 x i8> %24, i8 undef, i32 12
  %26 = insertelement <16 x i8> %25, i8 undef, i32 13
  %27 = insertelement <16 x i8> %26, i8 undef, i32 14
  %28 = insertelement <16 x i8> %27, i8 undef, i32 15
  ret <16 x i8> %28
}
