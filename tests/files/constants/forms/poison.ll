; from: 22
; to 11: rewritten poison
; to 12: no poison
@g = global i32 poison

; --- 11 ---
; LLVM 11 assembly
@g = global i32 undef
