; from: 22
; to 17: rewritten amdgpu-float-root
target triple = "amdgcn-amd-amdhsa"
define float @f(float %x) {
  %y = call float @llvm.sqrt(float %x)
  ret float %y
}
define float @tolerant(float %x) {
  %y = call float @llvm.sqrt(float %x), !fpmath !0
  ret float %y
}
!0 = !{float 3.0}

; --- 17 ---
; LLVM 17 assembly
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) {
  %1 = fcmp olt float %x, 1.262177448353619e-29
  %2 = fmul float %x, 4294967296.0
  %3 = select i1 %1, float %2, float %x
  %4 = call float @llvm.sqrt.f32(float %3)
  %5 = bitcast float %4 to i32
  %6 = add i32 %5, -1
  %7 = bitcast i32 %6 to float
  %8 = fneg float %7
  %9 = call float @llvm.fma.f32(float %8, float %4, float %3)
  %10 = fcmp ole float %9, 0.0
  %11 = select i1 %10, float %7, float %4
  %12 = add i32 %5, 1
  %13 = bitcast i32 %12 to float
  %14 = fneg float %13
  %15 = call float @llvm.fma.f32(float %14, float %4, float %3)
  %16 = fcmp ogt float %15, 0.0
  %17 = select i1 %16, float %13, float %11
  %18 = fmul float %17, 1.52587890625e-5
  %y = select i1 %1, float %18, float %17
  ret float %y
}

define float @tolerant(float %x) {
  %y = call float @llvm.sqrt.f32(float %x), !fpmath !0
  ret float %y
}

declare float @llvm.sqrt.f32(float)

declare float @llvm.fma.f32(float, float, float)

!0 = !{float 3.0}
