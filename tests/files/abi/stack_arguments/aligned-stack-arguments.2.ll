; from: 20
; to 21: rewritten aligned-stack-arguments
target triple = "i686-unknown-linux-gnu"
declare void @f(i32, i128)

; --- 21 ---
; LLVM 21 assembly
target triple = "i686-unknown-linux-gnu"

declare void @f(i32, i64, i64)
