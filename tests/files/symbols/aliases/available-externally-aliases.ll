; from: 22
; to 15: dropped available-externally-aliases
; to 16: no available-externally-aliases
@g = available_externally global i32 0
@a = available_externally alias i32, ptr @g

; --- 15 ---
; LLVM 15 assembly
@g = available_externally global i32 0
@a = external global i32
