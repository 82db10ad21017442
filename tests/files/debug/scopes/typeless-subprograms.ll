; from: 22
; to 23: rewritten typeless-subprograms
; to 22: no typeless-subprograms
!named = !{!DISubprogram(name: "f", spFlags: 0)}

; --- 23 ---
; LLVM 23 assembly
!named = !{!0}

!0 = !DISubprogram(name: "f", type: !1, spFlags: 0)
!1 = !DISubroutineType(types: !2)
!2 = !{}
