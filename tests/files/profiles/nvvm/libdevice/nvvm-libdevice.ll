; from: 22
; to nvvm-12.9: rewritten nvvm-libdevice
; to nvvm-9.2: rewritten nvvm-libdevice
define i32 @f(<2 x float> %v, double %x) {
  %sines = call <2 x float> @llvm.sin.v2f32(<2 x float> %v)
  %root = call double @cbrt(double %x)
  %floor = call double @llvm.floor.f64(double %root)
  %both = call { double, double } @llvm.sincos.f64(double %x)
  %n = call i32 @llvm.lround.i32.f64(double %floor)
  ret i32 %n
}
declare double @cbrt(double)

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(<2 x float> %v, double %x) {
  %1 = extractelement <2 x float> %v, i32 0
  %2 = call float @__nv_sinf(float %1)
  %3 = extractelement <2 x float> %v, i32 1
  %4 = call float @__nv_sinf(float %3)
  %5 = insertelement <2 x float> undef, float %2, i32 0
  %sines = insertelement <2 x float> %5, float %4, i32 1
  %root = call double @__nv_cbrt(double %x)
  %floor = call double @llvm.floor.f64(double %root)
  %6 = call double @__nv_sin(double %x)
  %7 = call double @__nv_cos(double %x)
  %8 = insertvalue { double, double } undef, double %6, 0
  %both = insertvalue { double, double } %8, double %7, 1
  %9 = call double @__nv_round(double %floor)
  %n = fptosi double %9 to i32
  ret i32 %n
}

declare double @cbrt(double)

declare double @llvm.floor.f64(double)

declare float @__nv_sinf(float) #0

declare double @__nv_cbrt(double) #0

declare double @__nv_sin(double) #0

declare double @__nv_cos(double) #0

declare double @__nv_round(double) #0

attributes #0 = { nounwind }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}

; --- nvvm-9.2 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(<2 x float> %v, double %x) {
  %1 = extractelement <2 x float> %v, i32 0
  %2 = call float @__nv_sinf(float %1)
  %3 = extractelement <2 x float> %v, i32 1
  %4 = call float @__nv_sinf(float %3)
  %5 = insertelement <2 x float> undef, float %2, i32 0
  %sines = insertelement <2 x float> %5, float %4, i32 1
  %root = call double @__nv_cbrt(double %x)
  %floor = call double @__nv_floor(double %root)
  %6 = call double @__nv_sin(double %x)
  %7 = call double @__nv_cos(double %x)
  %8 = insertvalue { double, double } undef, double %6, 0
  %both = insertvalue { double, double } %8, double %7, 1
  %9 = call double @__nv_round(double %floor)
  %n = fptosi double %9 to i32
  ret i32 %n
}

declare double @cbrt(double)

declare float @__nv_sinf(float) #0

declare double @__nv_cbrt(double) #0

declare double @__nv_floor(double) #0

declare double @__nv_sin(double) #0

declare double @__nv_cos(double) #0

declare double @__nv_round(double) #0

attributes #0 = { nounwind }
