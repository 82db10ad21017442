; from: 22
; to metal: rewritten metal-frem
target triple = "air64-apple-macosx15.0.0"
define float @f(float %x, float %y) {
  %rest = frem float %x, %y
  ret float %rest
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}
