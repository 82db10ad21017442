; from: 22
; to 3.2: rewritten short-vector-concatenation
; to 3.3: no short-vector-concatenation
target triple = "x86_64-unknown-linux-gnu"
define <4 x i8> @f(<2 x i8> %a, <2 x i8> %b) {
  %r = shufflevector <2 x i8> %a, <2 x i8> %b, <4 x i32> <i32 0, i32 1, i32 poison, i32 3>
  ret <4 x i8> %r
}
