; from: 22
; to metal: rewritten metal-expanded-intrinsics
target triple = "air64-apple-macosx15.0.0"
define void @f(float %x, i32 %n) {
  %signed = call float @llvm.copysign.f32(float 1.0, float %x)
  %whole = call i32 @llvm.lround.i32.f32(float %x)
  %power = call float @llvm.powi.f32.i32(float %x, i32 %n)
  ret void
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

define void @f(float %x, i32 %n) {
  %1 = bitcast float 1.0 to i32
  %2 = and i32 %1, 2147483647
  %3 = bitcast float %x to i32
  %4 = and i32 %3, -2147483648
  %5 = or i32 %2, %4
  %signed = bitcast i32 %5 to float
  %6 = call float @air.round.f32(float %x)
  %whole = fptosi float %6 to i32
  %7 = sitofp i32 %n to float
  %8 = call float @air.fabs.f32(float %x)
  %9 = call float @air.pow.f32(float %8, float %7)
  %10 = bitcast float %9 to i32
  %11 = and i32 %10, 2147483647
  %12 = bitcast float %x to i32
  %13 = and i32 %12, -2147483648
  %14 = or i32 %11, %13
  %15 = bitcast i32 %14 to float
  %16 = trunc i32 %n to i1
  %power = select i1 %16, float %15, float %9
  ret void
}

declare float @llvm.copysign.f32(float, float)

declare i32 @llvm.lround.i32.f32(float)

declare float @llvm.powi.f32.i32(float, i32)

declare float @air.round.f32(float) #0

declare float @air.fabs.f32(float) #0

declare float @air.pow.f32(float, float) #0

attributes #0 = { nounwind willreturn readnone }

!air.version = !{!0}
!air.language_version = !{!1}

!0 = !{i32 2, i32 7, i32 0}
!1 = !{!"Metal", i32 3, i32 2, i32 0}
