; from: 23
; to 22: rewritten nooutline
; to 23: no nooutline
declare void @f() nooutline

; --- 22 ---
; LLVM 22 assembly
declare void @f() #0

attributes #0 = { "nooutline" }
