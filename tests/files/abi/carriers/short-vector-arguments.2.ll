; from: 7
; to 10: rewritten short-vector-arguments
target triple = "x86_64-unknown-linux-gnu"
declare <4 x i8> @g(<4 x i8>)
define <4 x i8> @f(<4 x i8> %x) {
  %y = call <4 x i8> @g(<4 x i8> %x)
  ret <4 x i8> %y
}

; --- 10 ---
; LLVM 10 assembly
target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @g(<4 x i32>)

define <4 x i32> @f(<4 x i32> %0) {
  %x = trunc <4 x i32> %0 to <4 x i8>
  %2 = zext <4 x i8> %x to <4 x i32>
  %3 = call <4 x i32> @g(<4 x i32> %2)
  %y = trunc <4 x i32> %3 to <4 x i8>
  %4 = zext <4 x i8> %y to <4 x i32>
  ret <4 x i32> %4
}
