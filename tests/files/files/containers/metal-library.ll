; from: 22
; to metallib: refused metal-library
target triple = "air64-apple-macosx15.0.0"
define void @helper() {
  ret void
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metallib ---
; refused: a module with no function in `!air.kernel`, `!air.vertex`, `!air.fragment` or the like [metal-library]
