; from: 22
; to 4: rewritten negative-square-roots
; to 5: no negative-square-roots
define double @f(double %a) {
  %r = call double @llvm.sqrt.f64(double %a)
  ret double %r
}
