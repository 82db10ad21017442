; 9 refuses: an intrinsic on scalable vectors
; 10 refuses: a `getelementptr` of a scalable vector of pointers
; 14 has: @llvm.ctpop.nxv2i64
define <vscale x 2 x ptr> @f(<vscale x 2 x ptr> %bases, <vscale x 2 x i64> %x) {
  %offsets = call <vscale x 2 x i64> @llvm.ctpop.nxv2i64(<vscale x 2 x i64> %x)
  %addresses = getelementptr i8, <vscale x 2 x ptr> %bases, <vscale x 2 x i64> %offsets
  ret <vscale x 2 x ptr> %addresses
}
