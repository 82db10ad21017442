; from: 22
; to spir-1.2: refused spir-opencl-version
target triple = "spir64"
@count = addrspace(1) global i32 0
declare spir_func i32 @_Z21work_group_reduce_addi(i32)
!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}

; --- spir-1.2 ---
; refused: `work_group_reduce_add`, which OpenCL 1.2 does not have, in @_Z21work_group_reduce_addi [spir-opencl-version]
; refused: a variable in global memory, which OpenCL 1.2 does not have, in @count [spir-opencl-version]
