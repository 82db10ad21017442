; from: 14
; to 11: rewritten basic-string-types
; to 12: no basic-string-types
!named = !{!DIBasicType(tag: DW_TAG_string_type, name: "s")}

; --- 11 ---
; LLVM 11 assembly
!named = !{!0}

!0 = !DIBasicType(tag: DW_TAG_base_type, name: "s")
