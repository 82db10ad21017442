; from: 22
; to 3.8: rewritten subprogram-units
; to 3.9: no subprogram-units
define void @f() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)

; --- 3.8 ---
; LLVM 3.8 assembly
define void @f() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!6}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, isLocal: false, isDefinition: true, isOptimized: false)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !5)
!5 = !{!0}
!6 = !{i32 2, !"Debug Info Version", i32 3}
