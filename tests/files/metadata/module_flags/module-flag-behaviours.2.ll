; from: 22
; to 15: rewritten module-flag-behaviours
; to 16: no module-flag-behaviours
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}

; --- 15 ---
; LLVM 15 assembly
!llvm.module.flags = !{!0}

!0 = !{i32 7, !"PIC Level", i32 2}
