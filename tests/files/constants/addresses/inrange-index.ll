; from: 17
; to 19: dropped inrange-index
; to 18: no inrange-index
@g = global { [2 x ptr] } zeroinitializer
@p = global ptr getelementptr ({ [2 x ptr] }, ptr @g, i32 0, inrange i32 0, i32 1)

; --- 19 ---
; LLVM 19 assembly
@g = global { [2 x ptr] } zeroinitializer
@p = global ptr getelementptr ({ [2 x ptr] }, ptr @g, i32 0, i32 0, i32 1)
