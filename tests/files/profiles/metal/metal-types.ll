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

; --- metal ---
; refused: `bfloat`, which needs Metal 3.1 (macOS 14), in @f [metal-types]
; refused: `double`, which Apple's GPUs lack, (2 times, first in @f) [metal-types]
; refused: `i128`, which Apple's GPUs lack, in @f [metal-types]
