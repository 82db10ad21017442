; from: 22
; to 21: rewritten unreserved-frame-pointer
; to 22: no unreserved-frame-pointer
declare void @f() "frame-pointer"="non-leaf-no-reserve"
