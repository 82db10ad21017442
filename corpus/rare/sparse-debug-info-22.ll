; 3.8 has: filename: "<unknown>"
; 3.8 lacks: line: 1
; 3.8 -S has: line: 0
; 7 has: filename: "<unknown>"
; 11 has: filename: "<unknown>"
; 12 lacks: "<unknown>"
; 14 lacks: "<unknown>"
; 7 lacks: line: 1
!named = !{!0, !1}
!0 = !DICompositeType(tag: DW_TAG_union_type, name: "Either", size: 64)
!1 = !DIMacro(type: DW_MACINFO_define, name: "DEBUG")
