; from: 22
; to 11: dropped debug-node-kinds
; to 12: no debug-node-kinds
!named = !{!0}
!0 = !DIStringType(name: "character", size: 8)
