; 10 has: = shufflevector <vscale x 2 x i64>
; 14 has: ret <vscale x 2 x i64> shufflevector (
define <vscale x 2 x i64> @ones() {
  ret <vscale x 2 x i64> splat (i64 1)
}
