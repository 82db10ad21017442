; from: 22
; to spir-1.2: encoded spir-module-metadata
target triple = "spir"
define spir_func double @f(half %x) {
  %y = fadd half %x, %x
  %z = fpext half %y to double
  ret double %z
}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:32:32:32-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir-unknown-unknown"

define spir_func double @f(half %x) {
  %y = fadd half %x, %x
  %z = fpext half %y to double
  ret double %z
}

!opencl.used.optional.core.features = !{!0}
!opencl.used.extensions = !{!1}
!opencl.compiler.options = !{!2}
!opencl.spir.version = !{!3}
!opencl.ocl.version = !{!4}

!0 = metadata !{metadata !"cl_doubles"}
!1 = metadata !{metadata !"cl_khr_fp16"}
!2 = metadata !{}
!3 = metadata !{i32 1, i32 2}
!4 = metadata !{i32 1, i32 2}
