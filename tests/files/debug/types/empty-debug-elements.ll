; from: 14
; to 20: rewritten empty-debug-elements
; to 19: no empty-debug-elements
!named = !{!DICompositeType(tag: DW_TAG_structure_type, name: "s", elements: !{null})}

; --- 20 ---
; LLVM 20 assembly
!named = !{!0}

!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", elements: !1)
!1 = !{}
