; from: 22
; to 17: refused variable-code-model
; to 17 --allow variable-code-model: dropped variable-code-model
; to 18: no variable-code-model
target triple = "x86_64-unknown-linux-gnu"
@v = external global i32, code_model "large"
