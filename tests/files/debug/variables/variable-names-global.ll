; from: 3.9
; to 4: rewritten variable-names-global
; to 3.8: no variable-names-global
@g = global i32 0
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, globals: !{!3})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, type: !DIBasicType(name: "int", size: 32), variable: i32* @g)
