; from: 22
; to 18: rewritten unbounded-generic-subranges
; to 19: no unbounded-generic-subranges
!named = !{!DIGenericSubrange(lowerBound: !DIExpression(DW_OP_constu, 1), stride: !DIExpression(DW_OP_constu, 1))}

; --- 18 ---
; LLVM 18 assembly
!named = !{!0}

!0 = !DIGenericSubrange(count: !DIExpression(DW_OP_consts, 18446744073709551615), lowerBound: !DIExpression(DW_OP_constu, 1), stride: !DIExpression(DW_OP_constu, 1))
