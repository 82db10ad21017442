; from: 22
; to 7: rewritten frame-pointer
; to 8: no frame-pointer
declare void @f() "frame-pointer"="non-leaf"
