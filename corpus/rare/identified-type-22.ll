; The back end of LLVM 3.8 looks a type that has an identifier up among the retained ones.
; 3.8 has: retainedTypes: !
; 7 lacks: retainedTypes: !
@origin = global i32 0, !dbg !3

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !2)
!1 = !DIFile(filename: "point.cpp", directory: ".")
!2 = !{!3}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "origin", scope: !0, file: !1, line: 2, type: !5, isDefinition: true)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "Point", file: !1, line: 1, size: 32, identifier: "_ZTS5Point")
!6 = !{i32 2, !"Debug Info Version", i32 3}
