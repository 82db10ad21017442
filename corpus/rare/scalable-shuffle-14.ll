; 9 refuses: a shuffle of scalable vectors
; 10 has: shufflevector <vscale x 4 x i32>
define <vscale x 4 x i32> @spread(<vscale x 4 x i32> %lanes) {
  %all = shufflevector <vscale x 4 x i32> %lanes, <vscale x 4 x i32> undef, <vscale x 4 x i32> zeroinitializer
  ret <vscale x 4 x i32> %all
}
