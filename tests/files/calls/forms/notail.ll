; from: 22
; to 3.7: refused notail
; to 3.7 --allow notail: dropped notail
; to 3.8: no notail
define void @f() {
  notail call void @f()
  ret void
}
