; from: 22
; to 10: dropped debug-fields
; to 11: no debug-fields
!named = !{!DITemplateTypeParameter(name: "T", type: !DIBasicType(name: "int"), defaulted: true)}
