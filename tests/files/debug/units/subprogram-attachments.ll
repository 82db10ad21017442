; from: 22
; to 3.7: rewritten subprogram-attachments
; to 3.8: no subprogram-attachments
define void @f() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)

; --- 3.7 ---
; LLVM 3.7 assembly
define void @f() {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{!3}
!3 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !4, isLocal: false, isDefinition: true, isOptimized: false, function: void ()* @f)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !{i32 2, !"Debug Info Version", i32 3}
