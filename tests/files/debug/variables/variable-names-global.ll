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

; --- 4 ---
; LLVM 4 assembly
@g = global i32 0, !dbg !0

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!7}

!0 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: !2, name: "g", file: !3, type: !6, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug, globals: !4)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{!5}
!5 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!6 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
!7 = !{i32 2, !"Debug Info Version", i32 3}
