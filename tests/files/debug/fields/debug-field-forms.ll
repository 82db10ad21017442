; from: 22
; to 20: encoded debug-field-forms
; to 22: no debug-field-forms
!named = !{!DIBasicType(name: "int", size: 32)}

; --- 20 ---
; LLVM 20 assembly
!named = !{!0}

!0 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
