; from: 3.8
; to 3.9: rewritten unit-lists-subprograms
; to 3.8: no unit-lists-subprograms
define void @f() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !{!3})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, isDefinition: true)

; --- 3.9 ---
; LLVM 3.9 assembly
define void @f() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!3}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, isLocal: false, isDefinition: true, isOptimized: false, unit: !2)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!3 = !{i32 2, !"Debug Info Version", i32 3}
