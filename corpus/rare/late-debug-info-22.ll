; 14 has: call void @declared(), !dbg
; 14 has: call void @replaceable(), !dbg
; 14 has: !DILocation(line: 0,
; 18 lacks: !DILocation(line: 0,
; 18 lacks: cc:
; 19 has: cc:
; 14 lacks: DW_OP_LLVM_entry_value
; 18 has: DW_OP_LLVM_entry_value
define void @f(ptr swiftasync %context) !dbg !3 {
    #dbg_value(ptr %context, !7, !DIExpression(DW_OP_LLVM_entry_value, 1), !DILocation(line: 1, scope: !3))
  call void @declared()
  call void @replaceable()
  ret void
}
declare !dbg !5 void @declared()
define weak void @replaceable() !dbg !6 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "late.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(cc: DW_CC_LLVM_SwiftTail, types: !{null})
!5 = !DISubprogram(name: "declared", file: !1, type: !4, spFlags: 0)
!6 = distinct !DISubprogram(name: "replaceable", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocalVariable(name: "context", arg: 1, scope: !3)
