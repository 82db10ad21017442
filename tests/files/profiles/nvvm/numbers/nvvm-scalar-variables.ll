; from: 22
; to nvvm-12.9: rewritten nvvm-scalar-variables
target triple = "nvptx64-nvidia-cuda"
@h = addrspace(1) global half 1.0
@odd = addrspace(1) global i24 0

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@h = addrspace(1) global [1 x half] [half 0xH3C00]
@odd = addrspace(1) global [1 x i24] zeroinitializer

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
