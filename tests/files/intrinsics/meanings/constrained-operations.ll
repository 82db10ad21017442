; from: 22
; to 7: rewritten constrained-operations
; to 14: no constrained-operations
target triple = "x86_64-unknown-linux-gnu"
define double @divide(double %a, double %b) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}
