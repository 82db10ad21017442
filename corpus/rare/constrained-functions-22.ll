; 7 has: call double @tan(double %x) #
; 7 has: call double @llvm.floor.f64(
; 9 has: store volatile double %slope
; 14 has: @llvm.experimental.constrained.floor.f64(double %slope, metadata !"fpexcept.strict")
; 18 has: call double @tan(double %x) #
define double @f(double %x) strictfp {
  %slope = call double @llvm.experimental.constrained.tan.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %whole = call double @llvm.experimental.constrained.floor.f64(double %slope, metadata !"fpexcept.strict") strictfp
  ret double %whole
}
