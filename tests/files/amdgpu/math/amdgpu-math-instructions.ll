; from: 22
; to 16: rewritten amdgpu-math-instructions
target triple = "amdgcn-amd-amdhsa"
define float @f(float %x) {
  %y = call float @llvm.amdgcn.exp2(float %x)
  ret float %y
}
define float @g(float %x) {
  %y = call float @llvm.amdgcn.log(float %x)
  ret float %y
}
define double @h(double %x, i32 %e) {
  %y = call double @llvm.ldexp(double %x, i32 %e)
  ret double %y
}
