; from: 22
; to 3.0: rewritten packed-data
; to 3.1: no packed-data
@g = global [2 x i32] [i32 1, i32 2]

; --- 3.0 ---
; LLVM 3.0 assembly
@g = global [2 x i32] [i32 1, i32 2]
