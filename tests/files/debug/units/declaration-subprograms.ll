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

; --- 9 ---
; LLVM 9 assembly
declare void @f()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, retainedTypes: !2)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{!3}
!3 = !DISubprogram(scope: !1, name: "f", file: !1, type: !4, spFlags: 0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !{i32 2, !"Debug Info Version", i32 3}
