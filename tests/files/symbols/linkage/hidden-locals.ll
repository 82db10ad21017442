; from: 3.4
; to 3.5: rewritten hidden-locals
; to 3.3: no hidden-locals
@g = internal hidden global i32 0

; --- 3.5 ---
; LLVM 3.5 assembly
@g = internal global i32 0
