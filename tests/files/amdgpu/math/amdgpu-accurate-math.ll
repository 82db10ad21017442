; from: 22
; to 16: rewritten amdgpu-accurate-math
target triple = "amdgcn-amd-amdhsa"
define float @f(float %x) {
  %y = call float @llvm.exp2(float %x)
  ret float %y
}
define double @root(double %x) {
  %y = call double @llvm.sqrt(double %x)
  ret double %y
}
define float @approximate(float %x) {
  %y = call afn float @llvm.log(float %x)
  ret float %y
}
