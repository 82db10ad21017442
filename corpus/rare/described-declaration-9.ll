; 7 lacks: declare !dbg
; 14 has: declare !dbg
declare !dbg !3 void @f()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "declared.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), spFlags: 0)
