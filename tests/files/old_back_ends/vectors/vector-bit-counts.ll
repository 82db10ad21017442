; from: 22
; to 3.6: rewritten vector-bit-counts
; to 3.7: no vector-bit-counts
define <2 x i16> @f(<2 x i16> %a) {
  %r = call <2 x i16> @llvm.ctlz.v2i16(<2 x i16> %a, i1 false)
  ret <2 x i16> %r
}
