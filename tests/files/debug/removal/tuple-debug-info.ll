; from: 2.9
; to 22: rewritten tuple-debug-info
; to 3.7: rewritten tuple-debug-info
; to 3.4: rewritten tuple-debug-info
; to 2.9: no tuple-debug-info
@flags = global i32 0
define i32 @f(i32 %a, i32 %b) {
  call void @llvm.dbg.value(metadata !{i32 %a}, i64 0, metadata !5), !dbg !8
  call void @llvm.dbg.value(metadata !{i32 %b}, i64 0, metadata !6)
  %r = add i32 %a, %b, !dbg !9
  ret i32 %r, !dbg !10
}
declare void @llvm.dbg.value(metadata, i64, metadata)
!llvm.dbg.sp = !{!3, !7}
!llvm.dbg.lv.f = !{!5, !6}
!llvm.dbg.gv = !{!11}
!0 = metadata !{i32 589841, i32 0, i32 12, metadata !"a.c", metadata !"/", metadata !"cc", i1 true, i1 true, metadata !"", i32 0}
!1 = metadata !{i32 589865, metadata !"a.c", metadata !"/", metadata !0}
!2 = metadata !{i32 589860, metadata !0, metadata !"int", null, i32 0, i64 32, i64 32, i64 0, i32 0, i32 5}
!3 = metadata !{i32 589870, i32 0, metadata !1, metadata !"f", metadata !"f", metadata !"", metadata !1, i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, i32 0, i32 256, i1 true, i32 (i32, i32)* @f}
!4 = metadata !{i32 589845, metadata !1, metadata !"", metadata !1, i32 0, i64 0, i64 0, i32 0, i32 0, i32 0, metadata !{metadata !2}, i32 0, i32 0}
!5 = metadata !{i32 590081, metadata !3, metadata !"a", metadata !1, i32 2, metadata !2, i32 0}
!6 = metadata !{i32 590081, metadata !3, metadata !"b", metadata !1, i32 2, metadata !2, i32 0}
!7 = metadata !{i32 589870, i32 0, metadata !1, metadata !"add", metadata !"add", metadata !"", metadata !1, i32 9, null, i1 true, i1 true, i32 0, i32 0, i32 0, i32 0, i1 true, null}
!8 = metadata !{i32 2, i32 7, metadata !3, null}
!9 = metadata !{i32 9, i32 3, metadata !7, metadata !8}
; An inliner has left the callee's location as it was.
!10 = metadata !{i32 9, i32 1, metadata !7, null}
!11 = metadata !{i32 589876, i32 0, metadata !0, metadata !"flags", metadata !"flags", metadata !"", metadata !1, i32 1, metadata !12, i32 0, i32 1, i32* @flags}
!12 = metadata !{i32 589843, metadata !0, metadata !"bits", metadata !1, i32 1, i64 32, i64 32, i32 0, i32 0, i32 0, metadata !{metadata !13}, i32 0, i32 0}
!13 = metadata !{i32 589837, metadata !1, metadata !"high", metadata !1, i32 1, i64 3, i64 32, i64 5, i32 0, metadata !2}

; --- 22 ---
; LLVM 22 assembly
@flags = global i32 0, !dbg !0

define i32 @f(i32 %a, i32 %b) !dbg !10 {
    #dbg_value(i32 %a, !14, !DIExpression(), !DILocation(line: 2, column: 7, scope: !10))
    #dbg_value(i32 %b, !15, !DIExpression(), !DILocation(line: 2, scope: !10))
  %r = add i32 %a, %b, !dbg !DILocation(line: 9, column: 3, scope: !16, inlinedAt: !19)
  ret i32 %r
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!20}

!0 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: !2, name: "flags", file: !3, line: 1, type: !6, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, producer: "cc", isOptimized: true, emissionKind: FullDebug, globals: !4)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{!5}
!5 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "bits", file: !3, line: 1, size: 32, align: 32, offset: 0, elements: !7)
!7 = !{!8}
!8 = !DIDerivedType(tag: DW_TAG_member, name: "high", file: !3, line: 1, scope: !3, baseType: !9, size: 3, offset: 5, flags: DIFlagBitField, extraData: i64 0)
!9 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(scope: !3, name: "f", file: !3, line: 2, type: !11, scopeLine: 2, spFlags: DISPFlagDefinition | DISPFlagOptimized, flags: DIFlagPrototyped, unit: !2, retainedNodes: !13)
!11 = !DISubroutineType(types: !12)
!12 = !{!9}
!13 = !{!14, !15}
!14 = !DILocalVariable(scope: !10, name: "a", file: !3, line: 2, type: !9, arg: 1)
!15 = !DILocalVariable(scope: !10, name: "b", file: !3, line: 2, type: !9, arg: 2)
!16 = distinct !DISubprogram(scope: !3, name: "add", file: !3, line: 9, type: !17, scopeLine: 9, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!17 = !DISubroutineType(types: !18)
!18 = !{}
!19 = distinct !DILocation(line: 2, column: 7, scope: !10)
!20 = !{i32 2, !"Debug Info Version", i32 3}

; --- 3.7 ---
; LLVM 3.7 assembly
@flags = global i32 0

define i32 @f(i32 %a, i32 %b) {
  call void @llvm.dbg.value(metadata i32 %a, i64 0, metadata !0, metadata !DIExpression()), !dbg !DILocation(line: 2, column: 7, scope: !1)
  call void @llvm.dbg.value(metadata i32 %b, i64 0, metadata !7, metadata !DIExpression()), !dbg !DILocation(line: 2, column: 0, scope: !1)
  %r = add i32 %a, %b, !dbg !DILocation(line: 9, column: 3, scope: !8, inlinedAt: !11)
  ret i32 %r
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!12}
!llvm.module.flags = !{!19}

!0 = !DILocalVariable(scope: !1, name: "a", file: !2, line: 2, type: !5, arg: 1, tag: DW_TAG_arg_variable)
!1 = distinct !DISubprogram(scope: !2, name: "f", file: !2, line: 2, type: !3, scopeLine: 2, isLocal: false, isDefinition: true, isOptimized: true, flags: DIFlagPrototyped, variables: !6, function: i32 (i32, i32)* @f)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DISubroutineType(types: !4)
!4 = !{!5}
!5 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!6 = !{!0, !7}
!7 = !DILocalVariable(scope: !1, name: "b", file: !2, line: 2, type: !5, arg: 2, tag: DW_TAG_arg_variable)
!8 = distinct !DISubprogram(scope: !2, name: "add", file: !2, line: 9, type: !9, scopeLine: 9, isLocal: true, isDefinition: true, isOptimized: true)
!9 = !DISubroutineType(types: !10)
!10 = !{}
!11 = distinct !DILocation(line: 2, column: 7, scope: !1)
!12 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, producer: "cc", isOptimized: true, emissionKind: 1, subprograms: !13, globals: !14)
!13 = !{!1, !8}
!14 = !{!15}
!15 = distinct !DIGlobalVariable(scope: !12, name: "flags", file: !2, line: 1, type: !16, isDefinition: true, variable: i32* @flags)
!16 = !DICompositeType(tag: DW_TAG_structure_type, name: "bits", file: !2, line: 1, size: 32, align: 32, elements: !17)
!17 = !{!18}
!18 = !DIDerivedType(tag: DW_TAG_member, name: "high", file: !2, line: 1, scope: !2, baseType: !5, size: 3, align: 32, offset: 5)
!19 = !{i32 2, !"Debug Info Version", i32 3}

; --- 3.4 ---
; LLVM 3.4 assembly
@flags = global i32 0

define i32 @f(i32 %a, i32 %b) {
  call void @llvm.dbg.value(metadata !{i32 %a}, i64 0, metadata !0), !dbg !9
  call void @llvm.dbg.value(metadata !{i32 %b}, i64 0, metadata !8), !dbg !10
  %r = add i32 %a, %b, !dbg !14
  ret i32 %r
}

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!15}
!llvm.module.flags = !{!22}

!0 = metadata !{i32 786689, metadata !1, metadata !"a", metadata !3, i32 16777218, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 786478, metadata !2, metadata !3, metadata !"f", metadata !"f", metadata !"", i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 256, i1 true, i32 (i32, i32)* @f, null, null, metadata !7, i32 2}
!2 = metadata !{metadata !"a.c", metadata !"/"}
!3 = metadata !{i32 786473, metadata !2}
!4 = metadata !{i32 786453, metadata !2, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null, null}
!5 = metadata !{metadata !6}
!6 = metadata !{i32 786468, metadata !2, null, metadata !"int", i32 0, i64 32, i64 32, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !0, metadata !8}
!8 = metadata !{i32 786689, metadata !1, metadata !"b", metadata !3, i32 33554434, metadata !6, i32 0, i32 0}
!9 = metadata !{i32 2, i32 7, metadata !1, null}
!10 = metadata !{i32 2, i32 0, metadata !1, null}
!11 = metadata !{i32 786478, metadata !2, metadata !3, metadata !"add", metadata !"add", metadata !"", i32 9, metadata !12, i1 true, i1 true, i32 0, i32 0, null, i32 0, i1 true, null, null, null, null, i32 9}
!12 = metadata !{i32 786453, metadata !2, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, null, i32 0, null, null, null}
!13 = metadata !{i32 2, i32 7, metadata !1, null}
!14 = metadata !{i32 9, i32 3, metadata !11, metadata !13}
!15 = metadata !{i32 786449, metadata !2, i32 12, metadata !"cc", i1 true, metadata !"", i32 0, null, null, metadata !16, metadata !17, null, metadata !""}
!16 = metadata !{metadata !1, metadata !11}
!17 = metadata !{metadata !18}
!18 = metadata !{i32 786484, i32 0, null, metadata !"flags", metadata !"flags", metadata !"", metadata !3, i32 1, metadata !19, i32 0, i32 1, i32* @flags, null}
!19 = metadata !{i32 786451, metadata !2, null, metadata !"bits", i32 1, i64 32, i64 32, i64 0, i32 0, null, metadata !20, i32 0, null, null, null}
!20 = metadata !{metadata !21}
!21 = metadata !{i32 786445, metadata !2, metadata !3, metadata !"high", i32 1, i64 3, i64 32, i64 5, i32 0, metadata !6, null}
!22 = metadata !{i32 2, metadata !"Debug Info Version", i32 1}
