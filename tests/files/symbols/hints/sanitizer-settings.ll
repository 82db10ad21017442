; from: 22
; to 14: dropped sanitizer-settings
; to 15: no sanitizer-settings
@g = global i32 0, no_sanitize_address

; --- 14 ---
; LLVM 14 assembly
@g = global i32 0
