; from: 7
; to 10: rewritten frame-pointer-elimination
; to 9: no frame-pointer-elimination
declare void @f() "no-frame-pointer-elim"="true"
