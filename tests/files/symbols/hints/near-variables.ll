; from: 22
; to 17: dropped near-variables
; to 18: no near-variables
target triple = "x86_64-unknown-linux-gnu"
@v = global i32 0, code_model "large"

; --- 17 ---
; LLVM 17 assembly
target triple = "x86_64-unknown-linux-gnu"

@v = global i32 0
