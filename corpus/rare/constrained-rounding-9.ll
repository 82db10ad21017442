; 14 has: @llvm.experimental.constrained.ceil.f64(double %x, metadata !"fpexcept.strict")
define double @f(double %x) strictfp {
  %whole = call double @llvm.experimental.constrained.ceil.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %whole
}
declare double @llvm.experimental.constrained.ceil.f64(double, metadata, metadata)
