; from: 22
; to 17: refused variable-code-model
; to 17 --allow variable-code-model: dropped variable-code-model
; to 18: no variable-code-model
target triple = "x86_64-unknown-linux-gnu"
@v = external global i32, code_model "large"

; --- 17 ---
; refused: a code model on a variable in @v needs LLVM 18 [variable-code-model]

; --- 17 --allow variable-code-model ---
; LLVM 17 assembly
target triple = "x86_64-unknown-linux-gnu"

@v = external global i32
