; from: 22
; to dxil: rewritten dxil-integer-widths
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %byte = trunc i32 %id to i8
  %sum = add nsw i8 %byte, -3
  %half = ashr i8 %sum, 1
  %negative = icmp slt i8 %half, -1
  %wide = sext i8 %half to i32
  %pair = trunc i32 %wide to i2
  switch i2 %pair, label %done [ i2 -1, label %last ]
last:
  br label %done
done:
  %chosen = phi i16 [ -1, %0 ], [ 2, %last ]
  %float = uitofp i16 %chosen to float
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
  %byte = and i32 %id, 255
  %1 = add i32 %byte, 253
  %sum = and i32 %1, 255
  %2 = shl i32 %sum, 24
  %3 = ashr i32 %2, 24
  %4 = ashr i32 %3, 1
  %half = and i32 %4, 255
  %5 = shl i32 %half, 24
  %6 = ashr i32 %5, 24
  %negative = icmp slt i32 %6, -1
  %7 = shl i32 %half, 24
  %wide = ashr i32 %7, 24
  %pair = and i32 %wide, 3
  switch i32 %pair, label %done [
    i32 3, label %last
  ]

last:
  br label %done

done:
  %chosen = phi i32 [ 65535, %0 ], [ 2, %last ]
  %float = uitofp i32 %chosen to float
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
