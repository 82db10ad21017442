; from: 14
; to 8: encoded main-subprogram-flag
; to 9: no main-subprogram-flag
!named = !{!DISubprogram(name: "f", spFlags: DISPFlagMainSubprogram)}

; --- 8 ---
; LLVM 8 assembly
!named = !{!0}

!0 = !DISubprogram(name: "f", spFlags: 0, flags: DIFlagMainSubprogram)
