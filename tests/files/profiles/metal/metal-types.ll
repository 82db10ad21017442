; from: 22
; to metal: refused metal-types
target triple = "air64-apple-macosx13.0.0"
define double @f(double %x, i128 %wide, bfloat %brain) {
  %twice = fadd double %x, %x
  ret double %twice
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 5, i32 0}
!91 = !{!"Metal", i32 3, i32 0, i32 0}
