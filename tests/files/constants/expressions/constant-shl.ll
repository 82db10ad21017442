; from: 17
; to 19: rewritten constant-shl
; to 18: no constant-shl
@g = global i64 shl (i64 ptrtoint (ptr @g to i64), i64 1)

; --- 19 ---
; LLVM 19 assembly
@g = global i64 add (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @g to i64))
