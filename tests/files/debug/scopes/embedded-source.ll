; from: 22
; to 17: dropped embedded-source
; to 18: no embedded-source
!named = !{!DIFile(filename: "a.c", directory: "/", source: "int x;")}
