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

define <4 x i8> @f(<2 x i8> %a, <2 x i8> %b) {
  %1 = extractelement <2 x i8> %a, i32 0
  %2 = extractelement <2 x i8> %a, i32 1
  %3 = extractelement <2 x i8> %b, i32 1
  %4 = insertelement <4 x i8> undef, i8 %1, i32 0
  %5 = insertelement <4 x i8> %4, i8 %2, i32 1
  %6 = insertelement <4 x i8> %5, i8 undef, i32 2
  %r = insertelement <4 x i8> %6, i8 %3, i32 3
  ret <4 x i8> %r
}
