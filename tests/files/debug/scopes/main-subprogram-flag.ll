; from: 14
; to 8: encoded main-subprogram-flag
; to 9: no main-subprogram-flag
!named = !{!DISubprogram(name: "f", spFlags: DISPFlagMainSubprogram)}
