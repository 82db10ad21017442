; from: 14
; to 11: rewritten fileless-classes
; to 12: no fileless-classes
!named = !{!DICompositeType(tag: DW_TAG_class_type, name: "c")}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}

; --- 11 ---
; LLVM 11 assembly
!named = !{!0}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!3}

!0 = !DICompositeType(tag: DW_TAG_class_type, name: "c", file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!3 = !{i32 2, !"Debug Info Version", i32 3}
