; from: 22
; to 11: rewritten endless-functions
; to 5: rewritten endless-functions
; to 12: no endless-functions
define void @f() {
  br label %again
again:
  br label %again
}
define void @g() mustprogress {
  call void @g()
  ret void
}
