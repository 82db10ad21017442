; from: 22
; to 3.4: dropped comdats
; to 3.5: no comdats
$g = comdat any
@g = global i32 0, comdat

; --- 3.4 ---
; LLVM 3.4 assembly
@g = weak global i32 0
