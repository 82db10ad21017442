; from: 22
; to dxil: dropped dxil-attachments
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
entry:
  br label %first
first:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dx.precise !{i32 1}, !annotation !{!"note"}
  %again = icmp eq i32 %id, 0
  br i1 %again, label %first, label %second, !llvm.loop !0, !prof !{!"branch_weights", i32 1, i32 9}
second:
  br i1 %again, label %second, label %done, !llvm.loop !1
done:
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
entry:
  br label %first

first:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dx.precise !0
  %again = icmp eq i32 %id, 0
  br i1 %again, label %first, label %second, !llvm.loop !1

second:
  br i1 %again, label %second, label %done

done:
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{!"cs", i32 6, i32 3}
!4 = !{void ()* @main, !"main", null, null, null}
