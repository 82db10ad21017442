; from: 7
; to 11: rewritten null-pointer-string
; to 10: no null-pointer-string
declare void @f() "null-pointer-is-valid"="true"
