; from: 22
; to dxil: refused dxil-flags
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %wide = zext i32 %id to i64
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, !{i32 0, i64 4}}

; --- dxil ---
; refused: `i64` in a shader whose flags do not allow that [dxil-flags]
; refused: a shader whose flags ask for `double`, which it does not use, [dxil-flags]
