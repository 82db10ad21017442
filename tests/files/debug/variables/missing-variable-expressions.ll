; from: 4
; to 7: encoded missing-variable-expressions
; to 4: no missing-variable-expressions
@g = global i32 0, !dbg !4
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, globals: !{!4})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, type: !DIBasicType(name: "int", size: 32))
!4 = !DIGlobalVariableExpression(var: !3)

; --- 7 ---
; LLVM 7 assembly
@g = global i32 0, !dbg !0

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: !2, name: "g", file: !3, type: !5, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug, globals: !4)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{!0}
!5 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
!6 = !{i32 2, !"Debug Info Version", i32 3}
