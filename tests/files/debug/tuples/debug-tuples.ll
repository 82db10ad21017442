; from: 22
; to 2.9: rewritten debug-tuples
; to 3.0: rewritten debug-tuples
; to 3.2: rewritten debug-tuples
; to 3.3: rewritten debug-tuples
; to 3.4: rewritten debug-tuples
; to 3.5: rewritten debug-tuples
; to 3.6: rewritten debug-tuples
; to 3.7: no debug-tuples
@pairs = global [2 x i32] zeroinitializer, !dbg !10
define i32 @f(i32 %n) !dbg !3 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !7, !DIExpression(), !DILocation(line: 3, scope: !8))
    #dbg_value(i32 %n, !6, !DIExpression(), !DILocation(line: 2, scope: !3))
    #dbg_value(i32 %n, !16, !DIExpression(), !17)
  %r = add i32 %n, 1, !dbg !17
    #dbg_value(i32 %r, !6, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !DILocation(line: 2, scope: !3))
  ret i32 %r, !dbg !DILocation(line: 4, column: 3, scope: !3)
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!10})
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 2, type: !4, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!6})
!4 = !DISubroutineType(types: !{!5, !5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocalVariable(name: "slot", scope: !8, file: !1, line: 3, type: !5)
!8 = distinct !DILexicalBlock(scope: !3, file: !1, line: 3, column: 1)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "pairs", scope: !0, file: !1, line: 1, type: !12, isLocal: false, isDefinition: true)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 64, elements: !{!DISubrange(count: 2)})
!15 = distinct !DISubprogram(name: "next", file: !1, line: 9, type: !4, scopeLine: 9, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocalVariable(name: "m", arg: 1, scope: !15, file: !1, line: 9, type: !5)
!17 = !DILocation(line: 9, column: 5, scope: !15, inlinedAt: !DILocation(line: 4, column: 10, scope: !3))
