; from: 22
; to 2.9: rewritten vector-float-casts
; to 3.1: no vector-float-casts
define <2 x double> @f(<2 x float> %a) {
  %r = fpext <2 x float> %a to <2 x double>
  ret <2 x double> %r
}
