; from: 22
; to 12: rewritten private-comdat-keys
; to 13: no private-comdat-keys
$g = comdat any
@g = private global i32 0, comdat

; --- 12 ---
; LLVM 12 assembly
$g = comdat any

@g = internal global i32 0, comdat
