; from: 22
; to spir-1.2: rewritten spir-opencl-version
target triple = "spir64"
!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}
