; from: 22
; to metal: encoded metal-pointees
target triple = "air64-apple-macosx14.0.0"
define void @f(ptr addrspace(1) %buffer) {
  ret void
}
declare i32 @air.atomic.global.load.i32(ptr addrspace(1), i32, i32, i1)
!air.kernel = !{!0}
!0 = !{ptr @f, !{}, !{!{i32 0, !"air.buffer", !"air.arg_type_name", !"float4"}}}

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx14.0.0"

define void @f(<4 x float> addrspace(1)* %buffer) {
  ret void
}

declare i32 @air.atomic.global.load.i32(i32 addrspace(1)*, i32, i32, i1)

!air.kernel = !{!0}
!air.version = !{!4}
!air.language_version = !{!5}
!llvm.module.flags = !{!6, !7, !8, !9, !10, !11}

!0 = !{void (<4 x float> addrspace(1)*)* @f, !1, !2}
!1 = !{}
!2 = !{!3}
!3 = !{i32 0, !"air.buffer", !"air.arg_type_name", !"float4"}
!4 = !{i32 2, i32 6, i32 0}
!5 = !{!"Metal", i32 3, i32 1, i32 0}
!6 = !{i32 7, !"air.max_device_buffers", i32 31}
!7 = !{i32 7, !"air.max_constant_buffers", i32 31}
!8 = !{i32 7, !"air.max_threadgroup_buffers", i32 31}
!9 = !{i32 7, !"air.max_textures", i32 128}
!10 = !{i32 7, !"air.max_read_write_textures", i32 8}
!11 = !{i32 7, !"air.max_samplers", i32 16}
