; from: 14
; to 3.7: refused fp128-in-vector-registers
target triple = "x86_64-unknown-linux-gnu"
@x = external global i8
@address = thread_local global fp128 uitofp (i64 ptrtoint (i8* @x to i64) to fp128)

; --- 3.7 ---
; refused: `fp128` on x86 (2 times, first in @address) needs LLVM 3.8 [fp128-in-vector-registers]
