; from: 22
; to 7: rewritten constrained-operations
; to 14: no constrained-operations
target triple = "x86_64-unknown-linux-gnu"
define double @divide(double %a, double %b) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

define double @divide(double %a, double %b) #0 {
  %1 = alloca double
  %2 = alloca double
  %3 = alloca double
  store volatile double %a, double* %1
  %4 = load volatile double, double* %1
  store volatile double %b, double* %2
  %5 = load volatile double, double* %2
  %6 = fdiv double %4, %5
  store volatile double %6, double* %3
  %r = load volatile double, double* %3
  ret double %r
}

attributes #0 = { strictfp }
