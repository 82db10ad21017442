; from: 14
; to 8: dropped debug-triviality
; to 9: no debug-triviality
!named = !{!DICompositeType(tag: DW_TAG_structure_type, name: "s", flags: DIFlagNonTrivial)}

; --- 8 ---
; LLVM 8 assembly
!named = !{!0}

!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "s")
