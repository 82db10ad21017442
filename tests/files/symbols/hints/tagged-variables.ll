; from: 22
; to 14: refused tagged-variables
; to 14 --allow tagged-variables: dropped tagged-variables
; to 15: no tagged-variables
target triple = "aarch64-unknown-linux-gnu"
@v = global i32 0, sanitize_memtag

; --- 14 ---
; refused: `sanitize_memtag` on a variable in @v needs LLVM 15 [tagged-variables]

; --- 14 --allow tagged-variables ---
; LLVM 14 assembly
target triple = "aarch64-unknown-linux-gnu"

@v = global i32 0
