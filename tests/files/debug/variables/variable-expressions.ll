; from: 22
; to 3.9: rewritten variable-expressions
; to 4: no variable-expressions
@g = global i32 0, !dbg !4
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, globals: !{!4})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, type: !DIBasicType(name: "int", size: 32))
!4 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())

; --- 3.9 ---
; LLVM 3.9 assembly
@g = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !2)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{!3}
!3 = distinct !DIGlobalVariable(scope: !0, name: "g", file: !1, type: !4, isDefinition: true, variable: i32* @g)
!4 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
!5 = !{i32 2, !"Debug Info Version", i32 3}
