; from: 22
; to 19: rewritten vector-lround
; to 20: no vector-lround
define <2 x i64> @f(<2 x double> %x) {
  %r = call <2 x i64> @llvm.lround.v2i64.v2f64(<2 x double> %x)
  ret <2 x i64> %r
}
