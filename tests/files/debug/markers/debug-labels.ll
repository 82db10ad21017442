; from: 22
; to 6: dropped debug-labels
; to 7: dropped debug-labels
; to 8: no debug-labels
define void @f() !dbg !3 {
  #dbg_label(!4, !DILocation(line: 1, scope: !3))
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)
!4 = !DILabel(scope: !3, name: "again", file: !1, line: 1)

; --- 6 ---
; LLVM 6 assembly
define void @f() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!5}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, isLocal: false, isDefinition: true, isOptimized: false, unit: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!5 = !{i32 2, !"Debug Info Version", i32 3}

; --- 7 ---
; LLVM 7 assembly
define void @f() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!5}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, isLocal: false, isDefinition: true, isOptimized: false, unit: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!5 = !{i32 2, !"Debug Info Version", i32 3}
