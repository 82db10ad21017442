; from: 14
; to 10: rewritten typeless-debug-variables
; to 11: no typeless-debug-variables
!named = !{!DIGlobalVariable(name: "g", isDefinition: false)}

; --- 10 ---
; LLVM 10 assembly
!named = !{!0}

!0 = !DIGlobalVariable(name: "g", type: !1, isDefinition: false)
!1 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "void")
