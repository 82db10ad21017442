; from: 14
; to 15: encoded plain-uwtable
; to 13: no plain-uwtable
declare void @f() uwtable
