; from: 14
; to 10: dropped debug-checksum-kinds
; to 11: no debug-checksum-kinds
!named = !{!DIFile(filename: "a.c", directory: "/", checksumkind: CSK_SHA256, checksum: "0000000000000000000000000000000000000000000000000000000000000000")}

; --- 10 ---
; LLVM 10 assembly
!named = !{!0}

!0 = !DIFile(filename: "a.c", directory: "/")
