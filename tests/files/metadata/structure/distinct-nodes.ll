; from: 22
; to 3.5: dropped distinct-nodes
; to 3.6: no distinct-nodes
!named = !{!0}
!0 = distinct !{}

; --- 3.5 ---
; LLVM 3.5 assembly
!named = !{!0}

!0 = metadata !{}
