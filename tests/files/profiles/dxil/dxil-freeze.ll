; from: 22
; to dxil: rewritten dxil-freeze
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %odd = trunc i32 %id to i1
  %frozen = freeze i1 %odd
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
  %1 = alloca i32
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %odd = trunc i32 %id to i1
  %2 = zext i1 %odd to i32
  store volatile i32 %2, i32* %1
  %3 = load volatile i32, i32* %1
  %frozen = trunc i32 %3 to i1
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 3}
!1 = !{void ()* @main, !"main", null, null, null}
