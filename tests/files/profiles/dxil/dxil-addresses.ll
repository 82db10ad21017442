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
