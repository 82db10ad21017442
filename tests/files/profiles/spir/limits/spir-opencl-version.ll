; from: 22
; to spir-1.2: refused spir-opencl-version
target triple = "spir64"
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}

; --- spir-1.2 ---
; refused: OpenCL C 2.0 or later, where -cl-std=CL1.2 is needed, [spir-opencl-version]
