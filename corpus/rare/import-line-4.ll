; A line means nothing without a file, which imported entities got in LLVM 5.
; 3.9 has: line: 301
; 22 has: !DIImportedEntity(
; 22 lacks: line: 301
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, imports: !2)
!1 = !DIFile(filename: "using.cpp", directory: ".")
!2 = !{!3}
!3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !4, line: 301)
!4 = !DINamespace(name: "std", scope: null, file: !1, line: 1)
!5 = !{i32 2, !"Debug Info Version", i32 3}
