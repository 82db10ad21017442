; 22 lacks: #dbg_declare(float
; 22 has: #dbg_declare(ptr %slot
; 22 reports: a debug variable retained by another subprogram
; 22 has: name: "x"
; 18 has: @llvm.dbg.declare(metadata float %x
define void @f(float %x, float* %slot) !dbg !3 {
  call void @llvm.dbg.declare(metadata float %x, metadata !6, metadata !DIExpression()), !dbg !7
  call void @llvm.dbg.declare(metadata float* %slot, metadata !6, metadata !DIExpression()), !dbg !7
  ret void
}
define void @g() !dbg !5 {
  ret void
}
declare void @llvm.dbg.declare(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "unchecked.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!6})
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "g", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!6})
!6 = !DILocalVariable(name: "x", scope: !3)
!7 = !DILocation(line: 1, scope: !3)
