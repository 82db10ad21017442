; from: 22
; to spir-1.2: rewritten spir-opencl-version
target triple = "spir64"
!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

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
