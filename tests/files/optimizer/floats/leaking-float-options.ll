; from: 22
; to 3.9: rewritten leaking-float-options
; to 5: no leaking-float-options
define void @f() "no-nans-fp-math"="true" {
  ret void
}
define void @g()  {
  ret void
}
