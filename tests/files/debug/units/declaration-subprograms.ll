; from: 22
; to 9: rewritten declaration-subprograms
; to 10: no declaration-subprograms
declare !dbg !3 void @f()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), spFlags: 0)
