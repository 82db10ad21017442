; 3.1 refuses: `inreg` together with `sret`
; 3.6 refuses: a comdat of another kind than `any`
; 3.8 has: $group = comdat largest
; 13 has: target datalayout = "e-m:e"
; 14 has: target datalayout = "e-m:l"
target datalayout = "e-m:l"
$group = comdat largest
@member = global i32 0, comdat($group)
declare void @f(ptr inreg sret(i32))
