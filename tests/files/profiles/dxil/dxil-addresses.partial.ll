; from: 22
; to dxil: refused dxil-addresses
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
@a = external addrspace(3) global [64 x i32]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %across = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @a, i32 2), align 2
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; refused: a `load` whose address is not that of an element of its variable in @main [dxil-addresses]
