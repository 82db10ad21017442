; from: 22
; to dxil: rewritten dxil-addresses
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
@a = external addrspace(3) global [64 x i32]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %local = alloca [3 x float]
  call void @llvm.memset.p0.i32(ptr %local, i8 0, i32 4, i1 false)
  %rest = getelementptr i8, ptr %local, i32 4
  call void @llvm.memcpy.p0.p3.i32(ptr %rest, ptr addrspace(3) @a, i32 8, i1 false)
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

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %local = alloca [3 x float], align 4
  %1 = getelementptr [3 x float], [3 x float]* %local, i32 0, i32 0
  store float 0.0, float* %1
  %2 = getelementptr [3 x float], [3 x float]* %local, i32 0, i32 1
  %3 = load float, float addrspace(3)* bitcast (i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 0) to float addrspace(3)*)
  %4 = getelementptr [3 x float], [3 x float]* %local, i32 0, i32 2
  %5 = load float, float addrspace(3)* bitcast (i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @a, i32 0, i32 1) to float addrspace(3)*)
  store float %3, float* %2
  store float %5, float* %4
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
