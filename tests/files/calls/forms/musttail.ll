; from: 22
; to 3.4: refused musttail
; to 3.4 --allow musttail: dropped musttail
; to 3.5: no musttail
define void @f() {
  musttail call void @f()
  ret void
}
