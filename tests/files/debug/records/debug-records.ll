; from: 22
; to 18: rewritten debug-records
; to 5: rewritten debug-records
; to 19: no debug-records
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !4, !DIExpression(), !5)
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
