; from: 3.7
; to 22: encoded dxil-convergence
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %sine = call float @dx.op.unary.f32(i32 13, float 1.0)
  %slope = call float @dx.op.unary.f32(i32 83, float %sine)
  %first = call i1 @dx.op.waveIsFirstLane(i32 110)
  ret void
}
declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare i1 @dx.op.waveIsFirstLane(i32) nounwind
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"ps", i32 6, i32 3}
!91 = !{void ()* @main, !"main", null, null, null}

; --- 22 ---
; LLVM 22 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() #0 {
  %sine = call float @dx.op.unary.f32(i32 13, float 1.0)
  %slope = call float @dx.op.unary.f32(i32 83, float %sine) #1
  %first = call i1 @dx.op.waveIsFirstLane(i32 110)
  ret void
}

declare float @dx.op.unary.f32(i32, float) #2

declare i1 @dx.op.waveIsFirstLane(i32) #3

attributes #0 = { noimplicitfloat }
attributes #1 = { convergent }
attributes #2 = { nounwind nomerge memory(none) }
attributes #3 = { nounwind convergent nomerge }

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"ps", i32 6, i32 3}
!1 = !{ptr @main, !"main", null, null, null}
