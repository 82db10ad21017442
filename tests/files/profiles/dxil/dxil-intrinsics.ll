; from: 22
; to dxil: rewritten dxil-intrinsics
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %x = uitofp i32 %id to float
  %magnitude = call float @llvm.fabs.f32(float %x)
  %least = call i32 @llvm.umin.i32(i32 %id, i32 7)
  %leading = call i32 @llvm.ctlz.i32(i32 %id, i1 false)
  %swapped = call i32 @llvm.bswap.i32(i32 %id)
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %x = uitofp i32 %id to float
  %magnitude = call float @dx.op.unary.f32(i32 6, float %x)
  %1 = icmp ult i32 %id, 7
  %least = select i1 %1, i32 %id, i32 7
  %2 = call i32 @dx.op.unary.i32(i32 30, i32 %id)
  %3 = sub i32 %2, 1
  %4 = xor i32 %2, -1
  %5 = and i32 %3, %4
  %leading = call i32 @dx.op.unaryBits.i32(i32 31, i32 %5)
  %6 = lshr i32 %id, 0
  %7 = and i32 %6, 255
  %8 = shl i32 %7, 24
  %9 = or i32 0, %8
  %10 = lshr i32 %id, 8
  %11 = and i32 %10, 255
  %12 = shl i32 %11, 16
  %13 = or i32 %9, %12
  %14 = lshr i32 %id, 16
  %15 = and i32 %14, 255
  %16 = shl i32 %15, 8
  %17 = or i32 %13, %16
  %18 = lshr i32 %id, 24
  %19 = and i32 %18, 255
  %20 = shl i32 %19, 0
  %swapped = or i32 %17, %20
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

declare float @dx.op.unary.f32(i32, float) #0

declare i32 @dx.op.unary.i32(i32, i32) #0

declare i32 @dx.op.unaryBits.i32(i32, i32) #0

attributes #0 = { nounwind readnone }

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
