; 14 has: !DIGenericSubrange(count: 
; 19 lacks: count:
; 7 lacks: DW_TAG_string_type
; 14 has: DW_TAG_string_type
!named = !{!0, !1}
!0 = !DIGenericSubrange(lowerBound: 1, stride: 4)
!1 = !DIBasicType(tag: DW_TAG_string_type, name: "character")
