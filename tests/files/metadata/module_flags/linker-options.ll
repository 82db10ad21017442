; from: 22
; to 4: rewritten linker-options
; to 5: no linker-options
!llvm.linker.options = !{!0}
!0 = !{!"-lm"}

; --- 4 ---
; LLVM 4 assembly
!llvm.module.flags = !{!0}

!0 = !{i32 6, !"Linker Options", !1}
!1 = !{!2}
!2 = !{!"-lm"}
