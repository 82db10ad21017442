; from: 14
; to 10: encoded countless-subranges
; to 11: no countless-subranges
!named = !{!DISubrange(lowerBound: 1, upperBound: 4)}

; --- 10 ---
; LLVM 10 assembly
!named = !{!0}

!0 = !DISubrange(count: 4, lowerBound: 1)
