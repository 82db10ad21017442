; from: 22
; to 17: dropped variable-code-model
; to 18: no variable-code-model
@g = global i32 0, code_model "small"

; --- 17 ---
; LLVM 17 assembly
@g = global i32 0
