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

; --- 2.9 ---
; LLVM 2.9 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !8
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !9), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !11), !dbg !14
  %r = add i32 %n, 1, !dbg !14
  call void @llvm.dbg.value(metadata !15, i64 0, metadata !9), !dbg !10
  ret i32 %r, !dbg !16
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.sp = !{!2, !12}
!llvm.dbg.gv = !{!17}
!llvm.dbg.lv.f = !{!9}

!0 = metadata !{i32 590080, metadata !1, metadata !"slot", metadata !3, i32 3, metadata !7, i32 0}
!1 = metadata !{i32 589835, metadata !2, i32 3, i32 1, metadata !3, i32 1}
!2 = metadata !{i32 589870, i32 0, metadata !3, metadata !"f", metadata !"f", metadata !"", metadata !3, i32 2, metadata !5, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f}
!3 = metadata !{i32 589865, metadata !"a.cpp", metadata !"/", metadata !4}
!4 = metadata !{i32 589841, i32 0, i32 4, metadata !"a.cpp", metadata !"/", metadata !"", i1 true, i1 false, metadata !"", i32 0}
!5 = metadata !{i32 589845, metadata !3, metadata !"", metadata !3, i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !6, i32 0, null, null}
!6 = metadata !{metadata !7, metadata !7}
!7 = metadata !{i32 589860, metadata !3, metadata !"int", metadata !3, i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!8 = metadata !{i32 3, i32 0, metadata !1, null}
!9 = metadata !{i32 590081, metadata !2, metadata !"n", metadata !3, i32 16777218, metadata !7, i32 0}
!10 = metadata !{i32 2, i32 0, metadata !2, null}
!11 = metadata !{i32 590081, metadata !12, metadata !"m", metadata !3, i32 16777225, metadata !7, i32 0}
!12 = metadata !{i32 589870, i32 0, metadata !3, metadata !"next", metadata !"next", metadata !"", metadata !3, i32 9, metadata !5, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null}
!13 = metadata !{i32 4, i32 10, metadata !2, null}
!14 = metadata !{i32 9, i32 5, metadata !12, metadata !13}
!15 = metadata !{i32 undef}
!16 = metadata !{i32 4, i32 3, metadata !2, null}
!17 = metadata !{i32 589876, i32 0, metadata !4, metadata !"pairs", metadata !"pairs", metadata !"", metadata !3, i32 1, metadata !18, i32 0, i32 1, [2 x i32]* @pairs}
!18 = metadata !{i32 589825, metadata !3, metadata !"", metadata !3, i32 0, i64 64, i64 0, i64 0, i32 0, metadata !7, metadata !19, i32 0, null, null}
!19 = metadata !{metadata !20}
!20 = metadata !{i32 589857, i64 0, i64 1}

; --- 3.0 ---
; LLVM 3.0 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !9), !dbg !11
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !12), !dbg !15
  %r = add i32 %n, 1, !dbg !15
  call void @llvm.dbg.value(metadata !16, i64 0, metadata !9), !dbg !11
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!18}

!0 = metadata !{i32 721152, metadata !1, metadata !"slot", metadata !3, i32 3, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 720907, metadata !2, i32 3, i32 1, metadata !3, i32 1}
!2 = metadata !{i32 720942, i32 0, null, metadata !"f", metadata !"f", metadata !"", metadata !3, i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f, null, null, metadata !7}
!3 = metadata !{i32 720937, metadata !"a.cpp", metadata !"/", null}
!4 = metadata !{i32 720917, null, metadata !"", metadata !3, i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null}
!5 = metadata !{metadata !6, metadata !6}
!6 = metadata !{i32 720932, null, metadata !"int", metadata !3, i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !8}
!8 = metadata !{metadata !9}
!9 = metadata !{i32 721153, metadata !2, metadata !"n", metadata !3, i32 16777218, metadata !6, i32 0, i32 0}
!10 = metadata !{i32 3, i32 0, metadata !1, null}
!11 = metadata !{i32 2, i32 0, metadata !2, null}
!12 = metadata !{i32 721153, metadata !13, metadata !"m", metadata !3, i32 16777225, metadata !6, i32 0, metadata !14}
!13 = metadata !{i32 720942, i32 0, null, metadata !"next", metadata !"next", metadata !"", metadata !3, i32 9, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null, null, null, null}
!14 = metadata !{i32 4, i32 10, metadata !2, null}
!15 = metadata !{i32 9, i32 5, metadata !13, metadata !14}
!16 = metadata !{i32 undef}
!17 = metadata !{i32 4, i32 3, metadata !2, null}
!18 = metadata !{i32 720913, i32 0, i32 4, metadata !"a.cpp", metadata !"/", metadata !"", i1 true, i1 false, metadata !"", i32 0, null, null, metadata !19, metadata !21}
!19 = metadata !{metadata !20}
!20 = metadata !{metadata !2, metadata !13}
!21 = metadata !{metadata !22}
!22 = metadata !{metadata !23}
!23 = metadata !{i32 720948, i32 0, null, metadata !"pairs", metadata !"pairs", metadata !"", metadata !3, i32 1, metadata !24, i32 0, i32 1, [2 x i32]* @pairs}
!24 = metadata !{i32 720897, null, metadata !"", metadata !3, i32 0, i64 64, i64 0, i64 0, i32 0, metadata !6, metadata !25, i32 0, null, null}
!25 = metadata !{metadata !26}
!26 = metadata !{i32 720929, i64 0, i64 1}

; --- 3.2 ---
; LLVM 3.2 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !9), !dbg !11
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !12), !dbg !15
  %r = add i32 %n, 1, !dbg !15
  call void @llvm.dbg.value(metadata !16, i64 0, metadata !9), !dbg !11
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!18}

!0 = metadata !{i32 786688, metadata !1, metadata !"slot", metadata !3, i32 3, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 786443, metadata !2, i32 3, i32 1, metadata !3, i32 1}
!2 = metadata !{i32 786478, i32 0, null, metadata !"f", metadata !"f", metadata !"", metadata !3, i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f, null, null, metadata !7, i32 2}
!3 = metadata !{i32 786473, metadata !"a.cpp", metadata !"/", null}
!4 = metadata !{i32 786453, null, metadata !"", metadata !3, i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null}
!5 = metadata !{metadata !6, metadata !6}
!6 = metadata !{i32 786468, null, metadata !"int", metadata !3, i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !8}
!8 = metadata !{metadata !9}
!9 = metadata !{i32 786689, metadata !2, metadata !"n", metadata !3, i32 16777218, metadata !6, i32 0, i32 0}
!10 = metadata !{i32 3, i32 0, metadata !1, null}
!11 = metadata !{i32 2, i32 0, metadata !2, null}
!12 = metadata !{i32 786689, metadata !13, metadata !"m", metadata !3, i32 16777225, metadata !6, i32 0, metadata !14}
!13 = metadata !{i32 786478, i32 0, null, metadata !"next", metadata !"next", metadata !"", metadata !3, i32 9, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null, null, null, null, i32 9}
!14 = metadata !{i32 4, i32 10, metadata !2, null}
!15 = metadata !{i32 9, i32 5, metadata !13, metadata !14}
!16 = metadata !{i32 undef}
!17 = metadata !{i32 4, i32 3, metadata !2, null}
!18 = metadata !{i32 786449, i32 0, i32 4, metadata !"a.cpp", metadata !"/", metadata !"", i1 true, i1 false, metadata !"", i32 0, null, null, metadata !19, metadata !21}
!19 = metadata !{metadata !20}
!20 = metadata !{metadata !2, metadata !13}
!21 = metadata !{metadata !22}
!22 = metadata !{metadata !23}
!23 = metadata !{i32 786484, i32 0, null, metadata !"pairs", metadata !"pairs", metadata !"", metadata !3, i32 1, metadata !24, i32 0, i32 1, [2 x i32]* @pairs}
!24 = metadata !{i32 786433, null, metadata !"", metadata !3, i32 0, i64 64, i64 0, i64 0, i32 0, metadata !6, metadata !25, i32 0, null, null}
!25 = metadata !{metadata !26}
!26 = metadata !{i32 786465, i64 0, i64 1}

; --- 3.3 ---
; LLVM 3.3 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !8), !dbg !11
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !12), !dbg !15
  %r = add i32 %n, 1, !dbg !15
  call void @llvm.dbg.value(metadata !16, i64 0, metadata !8), !dbg !11
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!18}

!0 = metadata !{i32 786688, metadata !1, metadata !"slot", metadata !9, i32 3, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 786443, metadata !2, metadata !3, i32 3, i32 1, i32 1}
!2 = metadata !{metadata !"a.cpp", metadata !"/"}
!3 = metadata !{i32 786478, metadata !2, null, metadata !"f", metadata !"f", metadata !"", i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f, null, null, metadata !7, i32 2}
!4 = metadata !{i32 786453, metadata !2, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null}
!5 = metadata !{metadata !6, metadata !6}
!6 = metadata !{i32 786468, metadata !2, null, metadata !"int", i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !8}
!8 = metadata !{i32 786689, metadata !3, metadata !"n", metadata !9, i32 16777218, metadata !6, i32 0, i32 0}
!9 = metadata !{i32 786473, metadata !2}
!10 = metadata !{i32 3, i32 0, metadata !1, null}
!11 = metadata !{i32 2, i32 0, metadata !3, null}
!12 = metadata !{i32 786689, metadata !13, metadata !"m", metadata !9, i32 16777225, metadata !6, i32 0, metadata !14}
!13 = metadata !{i32 786478, metadata !2, null, metadata !"next", metadata !"next", metadata !"", i32 9, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null, null, null, null, i32 9}
!14 = metadata !{i32 4, i32 10, metadata !3, null}
!15 = metadata !{i32 9, i32 5, metadata !13, metadata !14}
!16 = metadata !{i32 undef}
!17 = metadata !{i32 4, i32 3, metadata !3, null}
!18 = metadata !{i32 786449, metadata !2, i32 4, metadata !"", i1 false, metadata !"", i32 0, null, null, metadata !19, metadata !20, null, metadata !""}
!19 = metadata !{metadata !3, metadata !13}
!20 = metadata !{metadata !21}
!21 = metadata !{i32 786484, i32 0, null, metadata !"pairs", metadata !"pairs", metadata !"", metadata !9, i32 1, metadata !22, i32 0, i32 1, [2 x i32]* @pairs, null}
!22 = metadata !{i32 786433, metadata !2, null, metadata !"", i32 0, i64 64, i64 0, i64 0, i32 0, metadata !6, metadata !23, i32 0, null, null}
!23 = metadata !{metadata !24}
!24 = metadata !{i32 786465, i64 0, i64 2}

; --- 3.4 ---
; LLVM 3.4 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !8), !dbg !11
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !12), !dbg !15
  %r = add i32 %n, 1, !dbg !15
  call void @llvm.dbg.value(metadata !16, i64 0, metadata !8), !dbg !11
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!18}
!llvm.module.flags = !{!25}

!0 = metadata !{i32 786688, metadata !1, metadata !"slot", metadata !9, i32 3, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 786443, metadata !2, metadata !3, i32 3, i32 1, i32 1}
!2 = metadata !{metadata !"a.cpp", metadata !"/"}
!3 = metadata !{i32 786478, metadata !2, null, metadata !"f", metadata !"f", metadata !"", i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f, null, null, metadata !7, i32 2}
!4 = metadata !{i32 786453, metadata !2, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null, null}
!5 = metadata !{metadata !6, metadata !6}
!6 = metadata !{i32 786468, metadata !2, null, metadata !"int", i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !8}
!8 = metadata !{i32 786689, metadata !3, metadata !"n", metadata !9, i32 16777218, metadata !6, i32 0, i32 0}
!9 = metadata !{i32 786473, metadata !2}
!10 = metadata !{i32 3, i32 0, metadata !1, null}
!11 = metadata !{i32 2, i32 0, metadata !3, null}
!12 = metadata !{i32 786689, metadata !13, metadata !"m", metadata !9, i32 16777225, metadata !6, i32 0, metadata !14}
!13 = metadata !{i32 786478, metadata !2, null, metadata !"next", metadata !"next", metadata !"", i32 9, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null, null, null, null, i32 9}
!14 = metadata !{i32 4, i32 10, metadata !3, null}
!15 = metadata !{i32 9, i32 5, metadata !13, metadata !14}
!16 = metadata !{i32 undef}
!17 = metadata !{i32 4, i32 3, metadata !3, null}
!18 = metadata !{i32 786449, metadata !2, i32 4, metadata !"", i1 false, metadata !"", i32 0, null, null, metadata !19, metadata !20, null, metadata !""}
!19 = metadata !{metadata !3, metadata !13}
!20 = metadata !{metadata !21}
!21 = metadata !{i32 786484, i32 0, null, metadata !"pairs", metadata !"pairs", metadata !"", metadata !9, i32 1, metadata !22, i32 0, i32 1, [2 x i32]* @pairs, null}
!22 = metadata !{i32 786433, metadata !2, null, metadata !"", i32 0, i64 64, i64 0, i64 0, i32 0, metadata !6, metadata !23, i32 0, null, null, null}
!23 = metadata !{metadata !24}
!24 = metadata !{i32 786465, i64 0, i64 2}
!25 = metadata !{i32 2, metadata !"Debug Info Version", i32 1}

; --- 3.5 ---
; LLVM 3.5 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %slot}, metadata !0), !dbg !10
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !8), !dbg !11
  call void @llvm.dbg.value(metadata !{i32 %n}, i64 0, metadata !12), !dbg !15
  %r = add i32 %n, 1, !dbg !15
  call void @llvm.dbg.value(metadata !16, i64 0, metadata !8), !dbg !11
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata)

!llvm.dbg.cu = !{!18}
!llvm.module.flags = !{!25}

!0 = metadata !{i32 786688, metadata !1, metadata !"slot", metadata !9, i32 3, metadata !6, i32 0, i32 0}
!1 = metadata !{i32 786443, metadata !2, metadata !3, i32 3, i32 1, i32 0, i32 1}
!2 = metadata !{metadata !"a.cpp", metadata !"/"}
!3 = metadata !{i32 786478, metadata !2, null, metadata !"f", metadata !"f", metadata !"", i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, i32 (i32)* @f, null, null, metadata !7, i32 2}
!4 = metadata !{i32 786453, metadata !2, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !5, i32 0, null, null, null}
!5 = metadata !{metadata !6, metadata !6}
!6 = metadata !{i32 786468, metadata !2, null, metadata !"int", i32 0, i64 32, i64 0, i64 0, i32 0, i32 5}
!7 = metadata !{metadata !8}
!8 = metadata !{i32 786689, metadata !3, metadata !"n", metadata !9, i32 16777218, metadata !6, i32 0, i32 0}
!9 = metadata !{i32 786473, metadata !2}
!10 = metadata !{i32 3, i32 0, metadata !1, null}
!11 = metadata !{i32 2, i32 0, metadata !3, null}
!12 = metadata !{i32 786689, metadata !13, metadata !"m", metadata !9, i32 16777225, metadata !6, i32 0, metadata !14}
!13 = metadata !{i32 786478, metadata !2, null, metadata !"next", metadata !"next", metadata !"", i32 9, metadata !4, i1 false, i1 true, i32 0, i32 0, null, i32 0, i1 false, null, null, null, null, i32 9}
!14 = metadata !{i32 4, i32 10, metadata !3, null}
!15 = metadata !{i32 9, i32 5, metadata !13, metadata !14}
!16 = metadata !{i32 undef}
!17 = metadata !{i32 4, i32 3, metadata !3, null}
!18 = metadata !{i32 786449, metadata !2, i32 4, metadata !"", i1 false, metadata !"", i32 0, null, null, metadata !19, metadata !20, null, metadata !"", i32 1}
!19 = metadata !{metadata !3, metadata !13}
!20 = metadata !{metadata !21}
!21 = metadata !{i32 786484, i32 0, null, metadata !"pairs", metadata !"pairs", metadata !"", metadata !9, i32 1, metadata !22, i32 0, i32 1, [2 x i32]* @pairs, null}
!22 = metadata !{i32 786433, metadata !2, null, metadata !"", i32 0, i64 64, i64 0, i64 0, i32 0, metadata !6, metadata !23, i32 0, null, null, null}
!23 = metadata !{metadata !24}
!24 = metadata !{i32 786465, i64 0, i64 2}
!25 = metadata !{i32 2, metadata !"Debug Info Version", i32 1}

; --- 3.6 ---
; LLVM 3.6 assembly
@pairs = global [2 x i32] zeroinitializer

define i32 @f(i32 %n) {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !0, metadata !10), !dbg !11
  call void @llvm.dbg.value(metadata i32 %n, i64 0, metadata !8, metadata !10), !dbg !12
  call void @llvm.dbg.value(metadata i32 %n, i64 0, metadata !13, metadata !10), !dbg !16
  %r = add i32 %n, 1, !dbg !16
  call void @llvm.dbg.value(metadata i32 undef, i64 0, metadata !8, metadata !10), !dbg !12
  ret i32 %r, !dbg !17
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!18}
!llvm.module.flags = !{!25}

!0 = !{!"0x100\00slot\003\000", !1, !9, !6}
!1 = !{!"0xb\003\001\001", !2, !3}
!2 = !{!"a.cpp", !"/"}
!3 = !{!"0x2e\00f\00f\00\002\000\001\000\000\000\000\002", !2, null, !4, null, i32 (i32)* @f, null, null, !7}
!4 = !{!"0x15\00\000\000\000\000\000\000", !2, null, null, !5, null, null, null}
!5 = !{!6, !6}
!6 = !{!"0x24\00int\000\0032\000\000\000\005", !2, null}
!7 = !{!8}
!8 = !{!"0x101\00n\0016777218\000", !3, !9, !6}
!9 = !{!"0x29", !2}
!10 = !{!"0x102"}
!11 = !MDLocation(line: 3, column: 0, scope: !1)
!12 = !MDLocation(line: 2, column: 0, scope: !3)
!13 = !{!"0x101\00m\0016777225\000", !14, !9, !6, !15}
!14 = !{!"0x2e\00next\00next\00\009\000\001\000\000\000\000\009", !2, null, !4, null, null, null, null, null}
!15 = !MDLocation(line: 4, column: 10, scope: !3)
!16 = !MDLocation(line: 9, column: 5, scope: !14, inlinedAt: !15)
!17 = !MDLocation(line: 4, column: 3, scope: !3)
!18 = !{!"0x11\004\00\000\00\000\00\001", !2, null, null, !19, !20, null}
!19 = !{!3, !14}
!20 = !{!21}
!21 = !{!"0x34\00pairs\00pairs\00\001\000\001", null, !9, !22, [2 x i32]* @pairs, null}
!22 = !{!"0x1\00\000\0064\000\000\000\000", !2, null, !6, !23, null, null, null}
!23 = !{!24}
!24 = !{!"0x21\000\002"}
!25 = !{i32 2, !"Debug Info Version", i32 2}
