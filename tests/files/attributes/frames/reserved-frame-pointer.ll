; from: 22
; to 18: rewritten reserved-frame-pointer
; to 19: no reserved-frame-pointer
declare void @f() "frame-pointer"="reserved"
