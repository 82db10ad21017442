; from: 3.7
; to 22: refused dxil-vector-layout
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %flat = alloca [9 x float]
  %rows = bitcast [9 x float]* %flat to [3 x <3 x float>]*
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"lib", i32 6, i32 3}
!91 = !{void ()* @main, !"main", null, null, null}

; --- 22 ---
; refused: a pointer cast that relies on DXC's layout of vectors in @main [dxil-vector-layout]
