; from: 22
; to 4: rewritten linker-options
; to 5: no linker-options
!llvm.linker.options = !{!0}
!0 = !{!"-lm"}
