; from: 22
; to 10: rewritten constant-scalable-shuffle
; to 11: no constant-scalable-shuffle
define <vscale x 2 x i32> @f() {
  ret <vscale x 2 x i32> splat (i32 7)
}
