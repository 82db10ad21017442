; from: 22
; to 14: encoded recorded-driver-pointees
target triple = "air64-apple-macosx15.0.0"
%struct.Params = type { i32, float }
define void @f(ptr addrspace(2) %unused, ptr addrspace(1) %mesh) !arg_eltypes !0 !opaque_eltypes !1 {
  ret void
}
!0 = !{i32 0, %struct.Params undef}
!1 = !{i32 1, !"struct._mesh_t"}
