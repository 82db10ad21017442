; from: 22
; to 3.4: rewritten linkonce-aliases
; to 3.5: no linkonce-aliases
@g = global i32 0
@a = linkonce_odr alias i32, ptr @g

; --- 3.4 ---
; LLVM 3.4 assembly
@g = global i32 0
@a = alias weak_odr i32* @g
