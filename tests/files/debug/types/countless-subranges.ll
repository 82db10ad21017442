; from: 14
; to 10: encoded countless-subranges
; to 11: no countless-subranges
!named = !{!DISubrange(lowerBound: 1, upperBound: 4)}
