; from: 22
; to dxil: refused dxil-instructions
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
declare void @elsewhere()
define void @main() {
  call void @elsewhere()
  ret void
}
define void @ordered() {
  fence seq_cst
  ret void
}
define void @lanes(float %x) {
  %vector = insertelement <2 x float> poison, float %x, i32 0
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; refused: `fence`, which DXIL does not allow, in @ordered [dxil-instructions]
; refused: a call to `elsewhere`, which DXIL does not allow, in @main [dxil-instructions]
; refused: a vector, which DXIL does not allow, in @lanes [dxil-instructions]
