; from: 22
; to 9: rewritten short-vector-arguments
target triple = "x86_64-unknown-linux-gnu"
declare void @fixed(<2 x i32>)
define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %x) {
  ret <vscale x 2 x i32> %x
}

; --- 9 ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

declare void @fixed(<4 x i32>)

define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %x) {
  ret <vscale x 2 x i32> %x
}
