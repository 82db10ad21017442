; from: 22
; to 17: dropped embedded-source
; to 18: no embedded-source
!named = !{!DIFile(filename: "a.c", directory: "/", source: "int x;")}

; --- 17 ---
; LLVM 17 assembly
!named = !{!0}

!0 = !DIFile(filename: "a.c", directory: "/")
