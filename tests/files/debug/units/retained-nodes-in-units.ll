; from: 22
; to 16: rewritten retained-nodes-in-units
; to 17: no retained-nodes-in-units
!named = !{!3}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0, retainedNodes: !{!4})
!4 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !DINamespace(name: "n", scope: null))

; --- 16 ---
; LLVM 16 assembly
!named = !{!0}
!llvm.dbg.cu = !{!5}
!llvm.module.flags = !{!9}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, spFlags: DISPFlagDefinition, unit: !5, retainedNodes: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = !{}
!5 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, imports: !6)
!6 = !{!7}
!7 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !8)
!8 = !DINamespace(scope: null, name: "n")
!9 = !{i32 2, !"Debug Info Version", i32 3}
