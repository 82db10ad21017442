; from: 22
; to 3.5: refused prefix-data
; to 3.6: no prefix-data
define void @f() prefix i32 1 {
  ret void
}
