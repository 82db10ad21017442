; from: 3.8
; to 9: rewritten i128-alignment
target datalayout = "e-i16:32"
target triple = "amdgcn-amd-amdhsa"
@numbers = global [2 x i16] [i16 1, i16 -2]

; --- 9 ---
; LLVM 9 assembly
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

@numbers = addrspace(5) global [2 x <{ i16, [2 x i8] }>] [<{ i16, [2 x i8] }> <{ i16 1, [2 x i8] zeroinitializer }>, <{ i16, [2 x i8] }> <{ i16 -2, [2 x i8] zeroinitializer }>], align 4
