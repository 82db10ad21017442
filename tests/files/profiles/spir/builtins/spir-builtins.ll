; from: 22
; to spir-1.2: rewritten spir-builtins
target triple = "spir64"
define spir_func i32 @f(<2 x float> %v, i32 %x) {
  %sines = call <2 x float> @llvm.sin.v2f32(<2 x float> %v)
  %powers = call <2 x float> @llvm.powi.v2f32.i32(<2 x float> %v, i32 %x)
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 1)
  %product = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %x, i32 3)
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  ret i32 %zeros
}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func i32 @f(<2 x float> %v, i32 %x) {
  %sines = call spir_func <2 x float> @_Z3sinDv2_f(<2 x float> %v)
  %1 = insertelement <2 x i32> undef, i32 %x, i32 0
  %2 = shufflevector <2 x i32> %1, <2 x i32> undef, <2 x i32> zeroinitializer
  %powers = call spir_func <2 x float> @_Z4pownDv2_fDv2_i(<2 x float> %v, <2 x i32> %2)
  %3 = add i32 %x, 1
  %4 = call spir_func i32 @_Z7add_satjj(i32 %x, i32 1)
  %5 = icmp ne i32 %3, %4
  %6 = insertvalue { i32, i1 } undef, i32 %3, 0
  %sum = insertvalue { i32, i1 } %6, i1 %5, 1
  %7 = mul i32 %x, 3
  %8 = ashr i32 %7, 31
  %9 = call spir_func i32 @_Z6mul_hiii(i32 %x, i32 3)
  %10 = icmp ne i32 %8, %9
  %11 = insertvalue { i32, i1 } undef, i32 %7, 0
  %product = insertvalue { i32, i1 } %11, i1 %10, 1
  %12 = sub i32 %x, 1
  %13 = xor i32 %x, -1
  %14 = and i32 %12, %13
  %zeros = call spir_func i32 @_Z8popcountj(i32 %14)
  ret i32 %zeros
}

declare spir_func <2 x float> @_Z3sinDv2_f(<2 x float>) nounwind

declare spir_func <2 x float> @_Z4pownDv2_fDv2_i(<2 x float>, <2 x i32>) nounwind

declare spir_func i32 @_Z7add_satjj(i32, i32) nounwind

declare spir_func i32 @_Z6mul_hiii(i32, i32) nounwind

declare spir_func i32 @_Z8popcountj(i32) nounwind

!opencl.used.optional.core.features = !{!0}
!opencl.used.extensions = !{!1}
!opencl.compiler.options = !{!2}
!opencl.spir.version = !{!3}
!opencl.ocl.version = !{!4}

!0 = metadata !{}
!1 = metadata !{}
!2 = metadata !{}
!3 = metadata !{i32 1, i32 2}
!4 = metadata !{i32 1, i32 2}
