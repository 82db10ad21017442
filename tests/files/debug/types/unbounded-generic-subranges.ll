; from: 22
; to 18: rewritten unbounded-generic-subranges
; to 19: no unbounded-generic-subranges
!named = !{!DIGenericSubrange(lowerBound: !DIExpression(DW_OP_constu, 1), stride: !DIExpression(DW_OP_constu, 1))}
