; from: 22
; to 16: dropped debug-expression-operations
; to 17: no debug-expression-operations
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !4, !DIExpression(DW_OP_constu, 1, DW_OP_lt, DW_OP_stack_value), !5)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3, file: !1, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)

; --- 16 ---
; LLVM 16 assembly
define void @f(i32 %x) !dbg !0 {
  call void @llvm.dbg.value(metadata i32 undef, metadata !5, metadata !DIExpression()), !dbg !DILocation(line: 1, column: 0, scope: !0)
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!7}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, spFlags: DISPFlagDefinition, unit: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!5 = !DILocalVariable(scope: !0, name: "x", file: !1, type: !6)
!6 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
!7 = !{i32 2, !"Debug Info Version", i32 3}
