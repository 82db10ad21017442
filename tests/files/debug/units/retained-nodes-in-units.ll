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
