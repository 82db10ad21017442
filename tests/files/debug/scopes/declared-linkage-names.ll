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

; --- 21 ---
; LLVM 21 assembly
define void @_ZN1SC2Ev() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!6}

!0 = distinct !DISubprogram(name: "S", linkageName: "_ZN1SC2Ev", type: !1, spFlags: DISPFlagDefinition, unit: !4, declaration: !3)
!1 = !DISubroutineType(types: !2)
!2 = !{}
!3 = !DISubprogram(name: "S", type: !1, spFlags: 0)
!4 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !5, emissionKind: FullDebug)
!5 = !DIFile(filename: "a.cpp", directory: "/")
!6 = !{i32 2, !"Debug Info Version", i32 3}
