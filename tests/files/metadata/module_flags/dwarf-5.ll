; from: 22
; to 4: rewritten dwarf-5
; to 5: no dwarf-5
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"Dwarf Version", i32 5}

; --- 4 ---
; LLVM 4 assembly
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Dwarf Version", i32 4}
