; from: 22
; to 21: dropped declared-linkage-names
; to 23: no declared-linkage-names
define void @_ZN1SC2Ev() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "S", linkageName: "_ZN1SC2Ev", type: !5, spFlags: DISPFlagDefinition, unit: !0, declaration: !4)
!4 = !DISubprogram(name: "S", linkageName: "_ZN1SC4Ev", type: !5, spFlags: 0)
!5 = !DISubroutineType(types: !{})
