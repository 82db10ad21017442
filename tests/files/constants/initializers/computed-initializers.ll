; from: 14
; to 18: rewritten computed-initializers
; to 14: no computed-initializers
@g = global i64 udiv (i64 ptrtoint (i64* @g to i64), i64 3)
