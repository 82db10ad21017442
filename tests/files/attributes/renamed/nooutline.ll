; from: 23
; to 22: rewritten nooutline
; to 23: no nooutline
declare void @f() nooutline
