; from: 22
; to 18: rewritten splat-constants
; to 19: no splat-constants
define <2 x i32> @f(<2 x i32> %v) {
  %w = call <2 x i32> @llvm.abs.v2i32(<2 x i32> %v, i1 false)
  ret <2 x i32> %w
}
define <vscale x 2 x i32> @g() {
  ret <vscale x 2 x i32> splat (i32 7)
}
