; from: 7
; to 10: rewritten short-vector-arguments
target triple = "x86_64-unknown-linux-gnu"
declare <4 x i8> @g(<4 x i8>)
define <4 x i8> @f(<4 x i8> %x) {
  %y = call <4 x i8> @g(<4 x i8> %x)
  ret <4 x i8> %y
}
