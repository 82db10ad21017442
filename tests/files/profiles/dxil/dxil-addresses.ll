; from: 22
; to dxil: rewritten dxil-addresses
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%struct.Record = type { float, [4 x i32] }
@a = external addrspace(3) global [64 x i32]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %first = load i32, ptr addrspace(3) @a
  store i32 %first, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @a, i32 12)
  %own = getelementptr i32, ptr addrspace(3) @a, i32 %id
  %before = getelementptr i8, ptr addrspace(3) %own, i32 -4
  %float = load float, ptr addrspace(3) %before
  %bytes = and i32 %id, 252
  %masked = getelementptr i8, ptr addrspace(3) @a, i32 %bytes
  store float %float, ptr addrspace(3) %masked, align 4
  %record = alloca %struct.Record
  %list = getelementptr i8, ptr %record, i32 4
  %entry = getelementptr i32, ptr %list, i32 %id
  %earlier = getelementptr i8, ptr %entry, i32 -4
  store i32 1, ptr %earlier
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

%struct.Record = type { float, [4 x i32] }

@a = external addrspace(3) global [64 x i32]

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %first = load i32, i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 0), align 4
  store i32 %first, i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 3), align 4
  %1 = add i32 %id, -1
  %2 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 %1
  %3 = bitcast i32 addrspace(3)* %2 to float addrspace(3)*
  %float = load float, float addrspace(3)* %3, align 4
  %bytes = and i32 %id, 252
  %4 = lshr i32 %bytes, 2
  %5 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 %4
  %6 = bitcast i32 addrspace(3)* %5 to float addrspace(3)*
  store float %float, float addrspace(3)* %6, align 4
  %record = alloca %struct.Record, align 8
  %7 = add i32 %id, -1
  %8 = getelementptr %struct.Record, %struct.Record* %record, i32 0, i32 1, i32 %7
  store i32 1, i32* %8, align 4
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
