; from: 22
; to 6: rewritten packed-lane-accesses
; to 7: no packed-lane-accesses
define void @f(ptr %p, <2 x i1> %v) {
  store <2 x i1> %v, ptr %p
  ret void
}
