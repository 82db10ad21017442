; from: 22
; to 6: rewritten packed-lane-casts
; to 7: no packed-lane-casts
define i2 @f(<2 x i1> %v) {
  %r = bitcast <2 x i1> %v to i2
  ret i2 %r
}
