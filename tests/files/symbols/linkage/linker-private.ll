; from: 3.4
; to 3.5: rewritten linker-private
; to 3.3: no linker-private
@g = linker_private global i32 0

; --- 3.5 ---
; LLVM 3.5 assembly
@g = private global i32 0
