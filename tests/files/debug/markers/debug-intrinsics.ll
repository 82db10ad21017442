; from: 14
; to 19: rewritten debug-intrinsics
; to 14: no debug-intrinsics
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(i32 %x) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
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
