; from: 14
; to 3.9: dropped debug-type-tags
; to 4: no debug-type-tags
!named = !{!DIDerivedType(tag: DW_TAG_atomic_type, baseType: !DIBasicType(name: "int"))}

; --- 3.9 ---
; LLVM 3.9 assembly
!named = !{!0}

!0 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !1)
!1 = !DIBasicType(tag: DW_TAG_base_type, name: "int")
