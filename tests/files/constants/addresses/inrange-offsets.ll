; from: 22
; to 18: dropped inrange-offsets
; to 19: no inrange-offsets
@g = global [2 x ptr] zeroinitializer
@p = global ptr getelementptr inrange(-8, 8) (i8, ptr @g, i64 8)

; --- 18 ---
; LLVM 18 assembly
@g = global [2 x ptr] zeroinitializer
@p = global ptr getelementptr (i8, ptr @g, i64 8)
