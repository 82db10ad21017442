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

; --- 16 ---
; LLVM 16 assembly
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) {
  %y = call float @llvm.exp2.f32(float %x)
  ret float %y
}

define float @g(float %x) {
  %y = call float @llvm.log2.f32(float %x)
  ret float %y
}

define double @h(double %x, i32 %e) {
  %y = call double @llvm.amdgcn.ldexp.f64(double %x, i32 %e)
  ret double %y
}

declare float @llvm.exp2.f32(float)

declare float @llvm.log2.f32(float)

declare double @llvm.amdgcn.ldexp.f64(double, i32)
