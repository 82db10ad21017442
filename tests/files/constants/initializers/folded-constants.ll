; from: 14
; to 18: encoded folded-constants
; to 14: no folded-constants
target datalayout = "e"
@size = global i64 udiv (i64 ptrtoint (i32* getelementptr (i32, i32* null, i32 3) to i64), i64 2)

; --- 18 ---
; LLVM 18 assembly
target datalayout = "e"

@size = global i64 6
