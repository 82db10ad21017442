; from: 22
; to 18: encoded subrange-type-dimensions
; to 22: no subrange-type-dimensions
!types = !{!0}
!0 = !DICompositeType(tag: DW_TAG_array_type, baseType: !1, elements: !{!2})
!1 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!2 = !DISubrangeType(name: "index", size: 32, baseType: !1, lowerBound: i64 1, upperBound: i64 9)

; --- 18 ---
; LLVM 18 assembly
!types = !{!0}

!0 = !DICompositeType(tag: DW_TAG_array_type, baseType: !1, elements: !2)
!1 = !DIBasicType(tag: DW_TAG_base_type, name: "integer", size: 32, encoding: DW_ATE_signed)
!2 = !{}
