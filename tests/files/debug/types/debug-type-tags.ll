; from: 14
; to 3.9: dropped debug-type-tags
; to 4: no debug-type-tags
!named = !{!DIDerivedType(tag: DW_TAG_atomic_type, baseType: !DIBasicType(name: "int"))}
