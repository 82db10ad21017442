; from: 22
; to 3.2: rewritten gep-across-address-spaces
; to 3.3: no gep-across-address-spaces
@g = addrspace(1) global [2 x i32] zeroinitializer
@p = global ptr getelementptr ([2 x i32], ptr addrspacecast (ptr addrspace(1) @g to ptr), i32 0, i32 1)

; --- 3.2 ---
; LLVM 3.2 assembly
@g = addrspace(1) global [2 x i32] zeroinitializer
@p = global i8* bitcast (i32 addrspace(1)* getelementptr ([2 x i32] addrspace(1)* @g, i32 0, i32 1) to i8*)
