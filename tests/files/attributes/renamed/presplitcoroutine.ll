; from: 22
; to 14: rewritten presplitcoroutine
; to 15: no presplitcoroutine
declare void @f() presplitcoroutine
