; from: 22
; to 9: rewritten short-vector-arguments
; to 10: no short-vector-arguments
target triple = "x86_64-unknown-linux-gnu"
declare <2 x i32> @g(<2 x i32>)
define <2 x i32> @f(<2 x i32> %x) {
  %y = call <2 x i32> @g(<2 x i32> %x)
  ret <2 x i32> %y
}
