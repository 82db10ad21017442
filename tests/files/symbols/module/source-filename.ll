; from: 22
; to 3.8: dropped source-filename
; to 3.9: no source-filename
source_filename = "a.c"
@g = global i32 0

; --- 3.8 ---
; LLVM 3.8 assembly
@g = global i32 0
