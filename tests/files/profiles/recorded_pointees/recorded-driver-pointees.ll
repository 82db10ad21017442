; from: 22
; to 14: encoded recorded-driver-pointees
target triple = "air64-apple-macosx15.0.0"
%struct.Params = type { i32, float }
define void @f(ptr addrspace(2) %unused, ptr addrspace(1) %mesh) !arg_eltypes !0 !opaque_eltypes !1 {
  ret void
}
!0 = !{i32 0, %struct.Params undef}
!1 = !{i32 1, !"struct._mesh_t"}

; --- 14 ---
; LLVM 14 assembly
target triple = "air64-apple-macosx15.0.0"

%struct.Params = type { i32, float }
%struct._mesh_t = type opaque

define void @f(%struct.Params addrspace(2)* %unused, %struct._mesh_t addrspace(1)* %mesh) {
  ret void
}
