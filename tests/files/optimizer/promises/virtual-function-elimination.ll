; from: 22
; to 10: dropped virtual-function-elimination
; to 11: no virtual-function-elimination
@table = internal constant [1 x ptr] zeroinitializer, !vcall_visibility !0
!0 = !{i64 2}

; --- 10 ---
; LLVM 10 assembly
@table = internal constant [1 x i8*] zeroinitializer
