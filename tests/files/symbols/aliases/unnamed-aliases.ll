; from: 22
; to 3.7: rewritten unnamed-aliases
; to 3.8: no unnamed-aliases
@g = global i32 0
@0 = private alias i32, ptr @g

; --- 3.7 ---
; LLVM 3.7 assembly
@g = global i32 0
@__unnamed.1 = private alias i32* @g
