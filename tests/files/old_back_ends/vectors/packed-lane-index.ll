; from: 22
; to 2.9: rewritten packed-lane-index
; to 3.1: no packed-lane-index
define i1 @f(<4 x i1> %a, i32 %i) {
  %r = extractelement <4 x i1> %a, i32 %i
  ret i1 %r
}
