; from: 14
; to 21: dropped declared-non-addresses
; to 20: no declared-non-addresses
declare void @llvm.dbg.declare(metadata, metadata, metadata)
define void @f(float %x) !dbg !3 {
  call void @llvm.dbg.declare(metadata float %x, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3, file: !1, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)

; --- 21 ---
; LLVM 21 assembly
define void @f(float %x) !dbg !0 {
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
