; from: 22
; to 2.9: rewritten vector-float-casts
; to 3.1: no vector-float-casts
define <2 x double> @f(<2 x float> %a) {
  %r = fpext <2 x float> %a to <2 x double>
  ret <2 x double> %r
}

; --- 2.9 ---
; LLVM 2.9 assembly
define <2 x double> @f(<2 x float> %a) {
  %1 = extractelement <2 x float> %a, i32 0
  %2 = fpext float %1 to double
  %3 = extractelement <2 x float> %a, i32 1
  %4 = fpext float %3 to double
  %5 = insertelement <2 x double> undef, double %2, i32 0
  %r = insertelement <2 x double> %5, double %4, i32 1
  ret <2 x double> %r
}
