; from: 4
; to 5: dropped fileless-subprogram-lines
; to 3.9: no fileless-subprogram-lines
!named = !{!DISubprogram(name: "f", line: 1, isDefinition: false)}
