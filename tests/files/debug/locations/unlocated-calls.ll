; from: 22
; to 15: rewritten unlocated-calls
; to 16: no unlocated-calls
define weak void @f() !dbg !3 {
  call void @f()
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)

; --- 15 ---
; LLVM 15 assembly
define weak void @f() !dbg !0 {
  call void @f(), !dbg !DILocation(line: 0, column: 0, scope: !0)
  ret void
}

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!5}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, type: !2, spFlags: DISPFlagDefinition, unit: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!5 = !{i32 2, !"Debug Info Version", i32 3}
