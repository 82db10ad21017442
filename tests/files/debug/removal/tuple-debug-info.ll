; from: 2.9
; to 22: rewritten tuple-debug-info
; to 3.7: rewritten tuple-debug-info
; to 3.4: rewritten tuple-debug-info
; to 2.9: no tuple-debug-info
@flags = global i32 0
define i32 @f(i32 %a, i32 %b) {
  call void @llvm.dbg.value(metadata !{i32 %a}, i64 0, metadata !5), !dbg !8
  call void @llvm.dbg.value(metadata !{i32 %b}, i64 0, metadata !6)
  %r = add i32 %a, %b, !dbg !9
  ret i32 %r, !dbg !10
}
declare void @llvm.dbg.value(metadata, i64, metadata)
!llvm.dbg.sp = !{!3, !7}
!llvm.dbg.lv.f = !{!5, !6}
!llvm.dbg.gv = !{!11}
!0 = metadata !{i32 589841, i32 0, i32 12, metadata !"a.c", metadata !"/", metadata !"cc", i1 true, i1 true, metadata !"", i32 0}
!1 = metadata !{i32 589865, metadata !"a.c", metadata !"/", metadata !0}
!2 = metadata !{i32 589860, metadata !0, metadata !"int", null, i32 0, i64 32, i64 32, i64 0, i32 0, i32 5}
!3 = metadata !{i32 589870, i32 0, metadata !1, metadata !"f", metadata !"f", metadata !"", metadata !1, i32 2, metadata !4, i1 false, i1 true, i32 0, i32 0, i32 0, i32 256, i1 true, i32 (i32, i32)* @f}
!4 = metadata !{i32 589845, metadata !1, metadata !"", metadata !1, i32 0, i64 0, i64 0, i32 0, i32 0, i32 0, metadata !{metadata !2}, i32 0, i32 0}
!5 = metadata !{i32 590081, metadata !3, metadata !"a", metadata !1, i32 2, metadata !2, i32 0}
!6 = metadata !{i32 590081, metadata !3, metadata !"b", metadata !1, i32 2, metadata !2, i32 0}
!7 = metadata !{i32 589870, i32 0, metadata !1, metadata !"add", metadata !"add", metadata !"", metadata !1, i32 9, null, i1 true, i1 true, i32 0, i32 0, i32 0, i32 0, i1 true, null}
!8 = metadata !{i32 2, i32 7, metadata !3, null}
!9 = metadata !{i32 9, i32 3, metadata !7, metadata !8}
; An inliner has left the callee's location as it was.
!10 = metadata !{i32 9, i32 1, metadata !7, null}
!11 = metadata !{i32 589876, i32 0, metadata !0, metadata !"flags", metadata !"flags", metadata !"", metadata !1, i32 1, metadata !12, i32 0, i32 1, i32* @flags}
!12 = metadata !{i32 589843, metadata !0, metadata !"bits", metadata !1, i32 1, i64 32, i64 32, i32 0, i32 0, i32 0, metadata !{metadata !13}, i32 0, i32 0}
!13 = metadata !{i32 589837, metadata !1, metadata !"high", metadata !1, i32 1, i64 3, i64 32, i64 5, i32 0, metadata !2}
