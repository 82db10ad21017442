; from: 14
; to 12: dropped expression-counts
; to 13: no expression-counts
!named = !{!DISubrange(count: !DIExpression(DW_OP_constu, 1))}

; --- 12 ---
; LLVM 12 assembly
!named = !{!0}

!0 = !DISubrange(count: -1)
