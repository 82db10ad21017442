; A subprogram that only its unit lists, because its function was optimized away. Its variable is still described.
target triple = "x86_64-unknown-linux-gnu"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, producer: "corpus", isOptimized: true, emissionKind: 1, subprograms: !{!1})
!1 = distinct !DISubprogram(name: "gone", scope: !2, file: !2, line: 1, type: !3, isDefinition: true, isOptimized: true, variables: !{!5})
!2 = !DIFile(filename: "unattached.c", directory: ".")
!3 = !DISubroutineType(types: !{!4})
!4 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "kept", scope: !1, file: !2, line: 2, type: !4)
!6 = !{i32 2, !"Debug Info Version", i32 3}
