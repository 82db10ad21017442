; from: 3.7
; to 22: encoded dxil-resource-types
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%class.Buffer = type { <2 x float> }
!dx.resources = !{!0}
!0 = !{!{!1}, null, null, null}
!1 = !{i32 0, [4 x %class.Buffer]* undef, !"", i32 0, i32 0, i32 4, i32 10, i32 0, !{i32 0, i32 9}}
define void @main() {
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{void ()* @main, !"main", null, null, null}

; --- 22 ---
; LLVM 22 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%class.Buffer = type { <2 x float> }

define void @main() #0 {
  ret void
}

attributes #0 = { noimplicitfloat }

!dx.resources = !{!0}
!dx.shaderModel = !{!4}
!dx.entryPoints = !{!5}
!resource_eltypes = !{!6}

!0 = !{!1, null, null, null}
!1 = !{!2}
!2 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 4, i32 10, i32 0, !3}
!3 = !{i32 0, i32 9}
!4 = !{!"cs", i32 6, i32 3}
!5 = !{ptr @main, !"main", null, null, null}
!6 = !{i32 0, i32 0, [4 x %class.Buffer] undef}
