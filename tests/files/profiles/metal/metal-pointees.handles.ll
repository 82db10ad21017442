; from: 22
; to metal: encoded metal-pointees
target triple = "air64-apple-macosx15.0.0"
define void @f(ptr addrspace(1) %image, ptr addrspace(2) %filter) {
  ret void
}
!air.fragment = !{!0}
!0 = !{ptr @f, !{}, !{!1, !2}}
!1 = !{i32 0, !"air.texture", !"air.arg_type_name", !"texture2d_array<float, sample>"}
!2 = !{i32 1, !"air.sampler", !"air.arg_type_name", !"sampler"}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}
