; from: 22
; to 3.0: rewritten vector-select
; to 3.1: no vector-select
define <2 x float> @f(<2 x i1> %c, <2 x float> %a, <2 x float> %b) {
  %r = select <2 x i1> %c, <2 x float> %a, <2 x float> %b
  ret <2 x float> %r
}
