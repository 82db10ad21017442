; from: 22
; to dxil: rewritten dxil-aggregates
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.twoi32 = type { i32, i32 }
@a = external addrspace(3) global [64 x i32]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %even = icmp eq i32 %id, 0
  %first = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %id, i32 2)
  br i1 %even, label %other, label %join
other:
  %second = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %id, i32 3)
  br label %join
join:
  %either = phi %dx.types.twoi32 [ %first, %0 ], [ %second, %other ]
  %low = extractvalue %dx.types.twoi32 %either, 1
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %low, i32 %id)
  %carry = extractvalue { i32, i1 } %sum, 1
  %bit = zext i1 %carry to i32
  store i32 %bit, ptr addrspace(3) @a
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32, i32, i32)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.twoi32 = type { i32, i32 }

@a = external addrspace(3) global [64 x i32]

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %even = icmp eq i32 %id, 0
  %first = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %id, i32 2)
  %1 = extractvalue %dx.types.twoi32 %first, 1
  br i1 %even, label %other, label %join

other:
  %second = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %id, i32 3)
  %2 = extractvalue %dx.types.twoi32 %second, 1
  br label %join

join:
  %3 = phi i32 [ %1, %0 ], [ %2, %other ]
  %4 = add i32 %3, %id
  %5 = icmp ult i32 %4, %3
  %bit = zext i1 %5 to i32
  store i32 %bit, i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 0), align 4
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

declare %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32, i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
