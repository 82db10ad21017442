; from: 22
; to dxil: rewritten dxil-addresses
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
@a = external addrspace(3) global [64 x i32]
@b = external addrspace(3) global [64 x i32]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %even = icmp eq i32 %id, 0
  %own = getelementptr i32, ptr addrspace(3) @b, i32 %id
  %start = select i1 %even, ptr addrspace(3) @a, ptr addrspace(3) %own
  br label %loop
loop:
  %at = phi ptr addrspace(3) [ %start, %0 ], [ %next, %loop ]
  %value = load i32, ptr addrspace(3) %at
  %next = getelementptr i8, ptr addrspace(3) %at, i32 8
  %ends = icmp eq i32 %value, 0
  br i1 %ends, label %done, label %loop
done:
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

@a = external addrspace(3) global [64 x i32]
@b = external addrspace(3) global [64 x i32]

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %even = icmp eq i32 %id, 0
  %1 = select i1 %even, i32 0, i32 1
  %2 = select i1 %even, i32 0, i32 %id
  br label %loop

loop:
  %3 = phi i32 [ %1, %0 ], [ %3, %12 ]
  %4 = phi i32 [ %2, %0 ], [ %13, %12 ]
  %5 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @b, i32 0, i32 %4
  %6 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 %4
  %7 = icmp eq i32 %3, 1
  br i1 %7, label %8, label %10

; <label>:8:
  %9 = load i32, i32 addrspace(3)* %5, align 4
  br label %12

; <label>:10:
  %11 = load i32, i32 addrspace(3)* %6, align 4
  br label %12

; <label>:12:
  %value = phi i32 [ %9, %8 ], [ %11, %10 ]
  %ends = icmp eq i32 %value, 0
  %13 = add i32 %4, 2
  br i1 %ends, label %done, label %loop

done:
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
