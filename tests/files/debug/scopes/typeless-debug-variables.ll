; from: 14
; to 10: rewritten typeless-debug-variables
; to 11: no typeless-debug-variables
!named = !{!DIGlobalVariable(name: "g", isDefinition: false)}
