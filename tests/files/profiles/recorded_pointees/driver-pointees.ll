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
