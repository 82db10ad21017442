; from: 14
; to 7: refused bfloat-arithmetic
@g = external global i8
@of_each_thread = thread_local global bfloat uitofp (i64 ptrtoint (i8* @g to i64) to bfloat)

; --- 7 ---
; refused: `bfloat` in @of_each_thread needs LLVM 11 [bfloat]
; refused: arithmetic on `bfloat` in @of_each_thread [bfloat-arithmetic]
