; from: 22
; to 10: dropped debug-fields
; to 11: no debug-fields
!named = !{!DITemplateTypeParameter(name: "T", type: !DIBasicType(name: "int"), defaulted: true)}

; --- 10 ---
; LLVM 10 assembly
!named = !{!0}

!0 = !DITemplateTypeParameter(name: "T", type: !1)
!1 = !DIBasicType(tag: DW_TAG_base_type, name: "int")
