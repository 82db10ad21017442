; from: 22
; to 3.0: rewritten mask-arguments
; to 3.2: no mask-arguments
target triple = "x86_64-unknown-linux-gnu"
declare <4 x i1> @g(<16 x i1>)
define <4 x i1> @f(<16 x i1> %x) {
  %y = call <4 x i1> @g(<16 x i1> %x)
  ret <4 x i1> %y
}

; --- 3.0 ---
; LLVM 3.0 assembly
target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @g(<16 x i8>)

define <4 x i32> @f(<16 x i8>) {
  %x = trunc <16 x i8> %0 to <16 x i1>
  %2 = zext <16 x i1> %x to <16 x i8>
  %3 = call <4 x i32> @g(<16 x i8> %2)
  %y = trunc <4 x i32> %3 to <4 x i1>
  %4 = zext <4 x i1> %y to <4 x i32>
  ret <4 x i32> %4
}
