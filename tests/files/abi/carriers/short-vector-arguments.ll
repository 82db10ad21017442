; from: 22
; to 9: rewritten short-vector-arguments
; to 10: no short-vector-arguments
target triple = "x86_64-unknown-linux-gnu"
declare <2 x i32> @g(<2 x i32>)
define <2 x i32> @f(<2 x i32> %x) {
  %y = call <2 x i32> @g(<2 x i32> %x)
  ret <2 x i32> %y
}

; --- 9 ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @g(<4 x i32>)

define <4 x i32> @f(<4 x i32>) {
  %x = shufflevector <4 x i32> %0, <4 x i32> undef, <2 x i32> <i32 0, i32 1>
  %2 = shufflevector <2 x i32> %x, <2 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %3 = call <4 x i32> @g(<4 x i32> %2)
  %y = shufflevector <4 x i32> %3, <4 x i32> undef, <2 x i32> <i32 0, i32 1>
  %4 = shufflevector <2 x i32> %y, <2 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  ret <4 x i32> %4
}
