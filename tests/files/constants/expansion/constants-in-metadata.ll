; from: 14
; to 18: dropped constants-in-metadata
; to 14: no constants-in-metadata
@g = global i8 0
!named = !{!0}
!0 = !{i64 udiv (i64 ptrtoint (i8* @g to i64), i64 3)}

; --- 18 ---
; LLVM 18 assembly
@g = global i8 0

!named = !{!0}

!0 = !{i64 undef}
