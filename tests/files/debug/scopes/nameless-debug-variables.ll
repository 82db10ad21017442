; from: 22
; to 14: rewritten nameless-debug-variables
; to 15: no nameless-debug-variables
!named = !{!0}
!0 = distinct !DIGlobalVariable(type: !DIBasicType(name: "char"))

; --- 14 ---
; LLVM 14 assembly
!named = !{!0}

!0 = distinct !DIGlobalVariable(name: ".str", type: !1, isDefinition: true)
!1 = !DIBasicType(tag: DW_TAG_base_type, name: "char")
