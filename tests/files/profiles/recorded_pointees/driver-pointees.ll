; from: 14
; to 22: encoded driver-pointees
target triple = "air64-apple-macosx14.0.0"
%struct.Params = type { i32, float }
%struct._texture_2d_t = type opaque
define void @f(float addrspace(1)* %stated, %struct.Params addrspace(2)* %unused, %struct._texture_2d_t addrspace(1)* %image) {
  ret void
}
declare %struct.Params* @supplied()
!air.kernel = !{!0}
!0 = !{void (float addrspace(1)*, %struct.Params addrspace(2)*, %struct._texture_2d_t addrspace(1)*)* @f, !{}, !{!1}}
!1 = !{i32 0, !"air.buffer", !"air.arg_type_name", !"float"}

; --- 22 ---
; LLVM 22 assembly
target triple = "air64-apple-macosx14.0.0"

%struct.Params = type { i32, float }

define void @f(ptr addrspace(1) %stated, ptr addrspace(2) %unused, ptr addrspace(1) %image) !arg_eltypes !0 !opaque_eltypes !1 {
  ret void
}

declare !ret_eltype !2 ptr @supplied()

!air.kernel = !{!3}

!0 = !{i32 1, %struct.Params undef}
!1 = !{i32 2, !"struct._texture_2d_t"}
!2 = !{%struct.Params undef}
!3 = !{ptr @f, !4, !5}
!4 = !{}
!5 = !{!6}
!6 = !{i32 0, !"air.buffer", !"air.arg_type_name", !"float"}
