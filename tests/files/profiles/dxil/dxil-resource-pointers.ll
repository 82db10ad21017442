; from: 22
; to dxil: rewritten dxil-resource-pointers
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%class.Buffer = type { <2 x float> }
!dx.resources = !{!0}
!resource_eltypes = !{!5}
!0 = !{!{!1, !2}, !{!3}, !{!4}, null}
!1 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 10, i32 0, !{i32 0, i32 9}}
!2 = !{i32 1, ptr undef, !"", i32 0, i32 1, i32 -1, i32 2, i32 0, !{i32 0, i32 9}}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 12}}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 2, i32 20, null}
!5 = !{i32 0, i32 0, %class.Buffer undef}
define void @main() {
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%class.Buffer = type { <2 x float> }
%struct.Resource.0.1 = type { <4 x float> }
%struct.Resource.1.0 = type { [3 x i32] }
%struct.Resource.2.0 = type { [5 x i32] }

define void @main() {
  ret void
}

!dx.resources = !{!0}
!dx.shaderModel = !{!11}
!dx.entryPoints = !{!12}

!0 = !{!1, !6, !9, null}
!1 = !{!2, !4}
!2 = !{i32 0, %class.Buffer* undef, !"", i32 0, i32 0, i32 1, i32 10, i32 0, !3}
!3 = !{i32 0, i32 9}
!4 = !{i32 1, [0 x %struct.Resource.0.1]* undef, !"", i32 0, i32 1, i32 -1, i32 2, i32 0, !5}
!5 = !{i32 0, i32 9}
!6 = !{!7}
!7 = !{i32 0, %struct.Resource.1.0* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !8}
!8 = !{i32 1, i32 12}
!9 = !{!10}
!10 = !{i32 0, [2 x %struct.Resource.2.0]* undef, !"", i32 0, i32 0, i32 2, i32 20, null}
!11 = !{!"cs", i32 6, i32 3}
!12 = !{void ()* @main, !"main", null, null, null}
