; from: 22
; to 6: refused valid-null-pointers
; to 6 --allow valid-null-pointers: dropped valid-null-pointers
; to 7: no valid-null-pointers
declare void @f() null_pointer_is_valid
