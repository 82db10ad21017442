; from: 22
; to metal: rewritten metal-versions
target triple = "air64-apple-macosx"
!air.version = !{!0}
!0 = !{i32 2, i32 8, i32 0}
