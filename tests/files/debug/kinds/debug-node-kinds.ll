; from: 22
; to 11: dropped debug-node-kinds
; to 12: no debug-node-kinds
!named = !{!0}
!0 = !DIStringType(name: "character", size: 8)

; --- 11 ---
; LLVM 11 assembly
!named = !{!0}

!0 = !DIBasicType(tag: DW_TAG_base_type, name: "character", size: 8, encoding: DW_ATE_unsigned)
