; from: 22
; to 14: rewritten presplitcoroutine
; to 15: no presplitcoroutine
declare void @f() presplitcoroutine

; --- 14 ---
; LLVM 14 assembly
declare void @f() #0

attributes #0 = { "coroutine.presplit"="0" }
