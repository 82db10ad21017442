; from: 3.8
; to 7: rewritten debug-type-identifiers
; to 3.8: no debug-type-identifiers
!named = !{!3, !4}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", identifier: "_ZTS1s")
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !"_ZTS1s")
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, retainedTypes: !{!3})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}

; --- 7 ---
; LLVM 7 assembly
!named = !{!0, !1}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!5}

!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", identifier: "_ZTS1s")
!1 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !0)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug, retainedTypes: !4)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{!0}
!5 = !{i32 2, !"Debug Info Version", i32 3}
