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

; --- 16 ---
; LLVM 16 assembly
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) {
  %1 = fcmp olt float %x, -126.0
  %2 = fadd float %x, 64.0
  %3 = select i1 %1, float %2, float %x
  %4 = call float @llvm.exp2.f32(float %3)
  %5 = fmul float %4, 5.421010862427522e-20
  %y = select i1 %1, float %5, float %4
  ret float %y
}

define double @root(double %x) {
  %1 = fcmp olt double %x, 1.2882297539194267e-231
  %2 = fmul double %x, 1.157920892373162e77
  %3 = select i1 %1, double %2, double %x
  %4 = call double @llvm.amdgcn.rsq.f64(double %3)
  %5 = fmul double %3, %4
  %6 = fmul double %4, 0.5
  %7 = fneg double %6
  %8 = call double @llvm.fma.f64(double %7, double %5, double 0.5)
  %9 = call double @llvm.fma.f64(double %5, double %8, double %5)
  %10 = call double @llvm.fma.f64(double %6, double %8, double %6)
  %11 = fneg double %9
  %12 = call double @llvm.fma.f64(double %11, double %9, double %3)
  %13 = call double @llvm.fma.f64(double %12, double %10, double %9)
  %14 = fneg double %13
  %15 = call double @llvm.fma.f64(double %14, double %13, double %3)
  %16 = call double @llvm.fma.f64(double %15, double %10, double %13)
  %17 = fmul double %16, 2.938735877055719e-39
  %18 = select i1 %1, double %17, double %16
  %19 = fcmp oeq double %x, 0.0
  %20 = fcmp oeq double %x, 0x7FF0000000000000
  %21 = or i1 %19, %20
  %y = select i1 %21, double %x, double %18
  ret double %y
}

define float @approximate(float %x) {
  %y = call afn float @llvm.log.f32(float %x)
  ret float %y
}

declare float @llvm.exp2.f32(float)

declare double @llvm.sqrt.f64(double)

declare float @llvm.log.f32(float)

declare double @llvm.amdgcn.rsq.f64(double)

declare double @llvm.fma.f64(double, double, double)
