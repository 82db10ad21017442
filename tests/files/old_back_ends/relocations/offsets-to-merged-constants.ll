; from: 22
; to 3.4: dropped offsets-to-merged-constants
; to 3.5: no offsets-to-merged-constants
target triple = "x86_64-unknown-linux-gnu"
@text = private unnamed_addr constant [3 x i8] c"ab\00"
@table = unnamed_addr constant [2 x i32] [
  i32 0,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @table to i64)) to i32)
]

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "x86_64-unknown-linux-gnu"

@text = private constant [3 x i8] c"ab\00"
@table = unnamed_addr constant [2 x i32] [i32 0, i32 trunc (i64 sub (i64 ptrtoint ([3 x i8]* @text to i64), i64 ptrtoint ([2 x i32]* @table to i64)) to i32)]
