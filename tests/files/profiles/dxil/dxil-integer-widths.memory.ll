; from: 22
; to dxil: refused dxil-integer-widths
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %slot = alloca i8
  store i8 1, ptr %slot
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; refused: `store` with an `i8`, which DXIL does not allow, in @main [dxil-integer-widths]
; refused: an address that is counted in bytes, which DXIL does not allow, in @main [dxil-instructions]
