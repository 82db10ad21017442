; from: 22
; to 23: rewritten typeless-subprograms
; to 22: no typeless-subprograms
!named = !{!DISubprogram(name: "f", spFlags: 0)}
