; from: 20
; to 21: rewritten aligned-stack-arguments
target triple = "i686-unknown-linux-gnu"
declare void @f(i32, i128)
