; from: 3.7
; to 3.8: rewritten subprogram-names-function
; to 3.7: no subprogram-names-function
define void @f() {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !{!3})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubprogram(name: "f", scope: !1, file: !1, isDefinition: true, function: void ()* @f)

; --- 3.8 ---
; LLVM 3.8 assembly
define void @f() !dbg !0 {
  ret void
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, isLocal: false, isDefinition: true, isOptimized: false)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, subprograms: !3)
!3 = !{!0}
!4 = !{i32 2, !"Debug Info Version", i32 3}
