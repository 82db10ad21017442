; from: 22
; to renderscript-11: dropped debug-info
; to 2.9: no debug-info
define void @f() !dbg !3 {
  ret void, !dbg !DILocation(line: 1, scope: !3)
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)

; --- renderscript-11 ---
; LLVM 2.9 assembly
define void @f() {
  ret void
}

!llvm.module.flags = !{}
