; from: 22
; to 18: rewritten splat-constants
; to 19: no splat-constants
define <vscale x 2 x i32> @f() {
  ret <vscale x 2 x i32> splat (i32 7)
}
