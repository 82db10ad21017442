; from: 22
; to dxil: encoded dxil-operation-pointees
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type { ptr }
%struct.Payload = type { float, i32 }
define void @main() {
  %payload = alloca %struct.Payload
  call void @dx.op.callShader.struct.Payload(i32 159, i32 0, ptr %payload)
  %handle = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  ret void
}
declare void @dx.op.callShader.struct.Payload(i32, i32, ptr)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"lib", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { float, i32 }
%dx.types.Handle = type { i8* }

define void @main() {
  %payload = alloca %struct.Payload, align 8
  call void @dx.op.callShader.struct.Payload(i32 159, i32 0, %struct.Payload* %payload)
  %handle = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  ret void
}

declare void @dx.op.callShader.struct.Payload(i32, i32, %struct.Payload*)

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"lib", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
