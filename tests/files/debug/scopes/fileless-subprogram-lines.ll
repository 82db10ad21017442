; from: 4
; to 5: dropped fileless-subprogram-lines
; to 3.9: no fileless-subprogram-lines
!named = !{!DISubprogram(name: "f", line: 1, isDefinition: false)}

; --- 5 ---
; LLVM 5 assembly
!named = !{!0}

!0 = !DISubprogram(name: "f", isLocal: false, isDefinition: false, isOptimized: false)
