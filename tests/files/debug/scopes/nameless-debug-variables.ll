; from: 22
; to 14: rewritten nameless-debug-variables
; to 15: no nameless-debug-variables
!named = !{!0}
!0 = distinct !DIGlobalVariable(type: !DIBasicType(name: "char"))
