; from: 22
; to dxil --container-from corpus/graphics/shade.ps.dxil: refused dxil-container
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil --container-from corpus/graphics/shade.ps.dxil ---
; refused: another dependence of outputs on inputs than the container's [dxil-container]
; refused: another set of resources than the container's [dxil-container]
; refused: another shader model than the container's [dxil-container]
; refused: another signature than the container's [dxil-container]
; refused: another validator version than the container's [dxil-container]
; refused: another version of DXIL than the container's [dxil-container]
