; from: 22
; to 14: rewritten module-flag-behaviours
; to 4: rewritten module-flag-behaviours
; to 16: no module-flag-behaviours
!llvm.module.flags = !{!0, !1}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 7, !"Dwarf Version", i32 4}

; --- 14 ---
; LLVM 14 assembly
!llvm.module.flags = !{!0, !1}

!0 = !{i32 7, !"PIC Level", i32 2}
!1 = !{i32 7, !"Dwarf Version", i32 4}

; --- 4 ---
; LLVM 4 assembly
!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"PIC Level", i32 2}
!1 = !{i32 2, !"Dwarf Version", i32 4}
