; from: 22
; to metal-macos14: refused metal-oldest-macos
; to metal-macos26: no metal-oldest-macos
target triple = "air64-apple-macosx15.0.0"
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal-macos14 ---
; refused: AIR 2.7, which macOS 14 does not load, [metal-oldest-macos]
