; from: 22
; to 12: dropped plain-section-groups
; to 13: no plain-section-groups
target triple = "x86_64-unknown-linux-gnu"
$g = comdat nodeduplicate
@g = global i32 0, comdat

; --- 12 ---
; LLVM 12 assembly
target triple = "x86_64-unknown-linux-gnu"

@g = global i32 0
