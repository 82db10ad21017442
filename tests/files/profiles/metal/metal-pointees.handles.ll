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

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

%struct._texture_2d_array_t = type opaque
%struct._sampler_t = type opaque

define void @f(%struct._texture_2d_array_t addrspace(1)* %image, %struct._sampler_t addrspace(2)* %filter) {
  ret void
}

!air.fragment = !{!0}
!air.version = !{!5}
!air.language_version = !{!6}

!0 = !{void (%struct._texture_2d_array_t addrspace(1)*, %struct._sampler_t addrspace(2)*)* @f, !1, !2}
!1 = !{}
!2 = !{!3, !4}
!3 = !{i32 0, !"air.texture", !"air.arg_type_name", !"texture2d_array<float, sample>"}
!4 = !{i32 1, !"air.sampler", !"air.arg_type_name", !"sampler"}
!5 = !{i32 2, i32 7, i32 0}
!6 = !{!"Metal", i32 3, i32 2, i32 0}
