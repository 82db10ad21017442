; from: 2.9
; to 14: dropped tuple-debug-info
define void @f(i32 %a) {
  call void @llvm.dbg.other(metadata !{i32 %a}, i64 0, metadata !4), !dbg !5
  ret void, !dbg !5
}
declare void @llvm.dbg.other(metadata, i64, metadata)
!llvm.dbg.sp = !{!3}
!0 = metadata !{i32 589841, i32 0, i32 12, metadata !"a.c", metadata !"/", metadata !"cc", i1 true, i1 true, metadata !"", i32 0}
!1 = metadata !{i32 589865, metadata !"a.c", metadata !"/", metadata !0}
!2 = metadata !{i32 589860, metadata !0, metadata !"int", null, i32 0, i64 32, i64 32, i64 0, i32 0, i32 5}
!3 = metadata !{i32 589870, i32 0, metadata !1, metadata !"f", metadata !"f", metadata !"", metadata !1, i32 2, null, i1 false, i1 true, i32 0, i32 0, i32 0, i32 256, i1 true, void (i32)* @f}
!4 = metadata !{i32 590081, metadata !3, metadata !"a", metadata !1, i32 2, metadata !2, i32 0}
!5 = metadata !{i32 2, i32 7, metadata !3, null}

; --- 14 ---
; LLVM 14 assembly
define void @f(i32 %a) !dbg !0 {
  ret void, !dbg !DILocation(line: 2, column: 7, scope: !0)
}

declare void @llvm.dbg.other(metadata, i64, metadata)

!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!5}

!0 = distinct !DISubprogram(scope: !1, name: "f", file: !1, line: 2, type: !2, scopeLine: 2, spFlags: DISPFlagDefinition | DISPFlagOptimized, flags: DIFlagPrototyped, unit: !4)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !DISubroutineType(types: !3)
!3 = !{}
!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "cc", isOptimized: true, emissionKind: FullDebug)
!5 = !{i32 2, !"Debug Info Version", i32 3}
