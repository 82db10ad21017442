; from: 17
; to 21: rewritten constant-mul
; to 20: no constant-mul
target datalayout = "e"
@size = global i64 mul (i64 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64), i64 3)

; --- 21 ---
; LLVM 21 assembly
target datalayout = "e"

@size = global i64 12
