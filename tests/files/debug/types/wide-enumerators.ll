; from: 22
; to 10: dropped wide-enumerators
; to 11: no wide-enumerators
!types = !{!0}
!0 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", size: 128, elements: !{!1, !2})
!1 = !DIEnumerator(name: "small", value: -5)
!2 = !DIEnumerator(name: "huge", value: 1267650600228229401496703205377, isUnsigned: true)

; --- 10 ---
; LLVM 10 assembly
!types = !{!0}

!0 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", size: 128, elements: !1)
!1 = !{!2}
!2 = !DIEnumerator(name: "small", value: -5)
