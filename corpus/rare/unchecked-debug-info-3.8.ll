; 7 has: call void @g(), !dbg
; 22 has: call void @g(), !dbg
; 22 lacks: llvm.dbg.sp
; 7 lacks: line: 9
; 7 has: line: 4
define void @f() !dbg !3 {
  call void @g()
  ret void
}
define void @g() !dbg !5 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.dbg.sp = !{!3}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !{!3, !5})
!1 = !DIFile(filename: "unchecked.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 4, type: !4, isDefinition: true)
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "g", line: 9, type: !4, isDefinition: true)
