; from: 14
; to 22: dropped foreign-retained-nodes
; to 21: no foreign-retained-nodes
!named = !{!3}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0, retainedNodes: !{!DILocalVariable(name: "x", scope: !4)})
!4 = distinct !DISubprogram(name: "g", scope: !1, file: !1, isDefinition: true, unit: !0)

; --- 22 ---
; LLVM 22 assembly
!named = !{!0}
!llvm.dbg.cu = !{!5}
!llvm.module.flags = !{!6}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, spFlags: DISPFlagDefinition, unit: !5, retainedNodes: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = !{}
!5 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!6 = !{i32 2, !"Debug Info Version", i32 3}
