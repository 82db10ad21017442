; from: 22
; to spir-1.2: refused spir-opencl-version
target triple = "spir64"
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}

; --- spir-1.2 ---
