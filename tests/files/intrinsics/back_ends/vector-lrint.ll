; from: 22
; to 17: rewritten vector-lrint
; to 18: no vector-lrint
define <2 x i64> @f(<2 x double> %x) {
  %r = call <2 x i64> @llvm.llrint.v2i64.v2f64(<2 x double> %x)
  ret <2 x i64> %r
}
