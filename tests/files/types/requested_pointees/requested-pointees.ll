; from: 22
; to 14: encoded requested-pointees
; to 18: no requested-pointees
declare !arg_eltypes !0 !ret_eltype !1 ptr @f(ptr)
!0 = !{i32 0, float 0.0}
!1 = !{i64 0}

; --- 14 ---
; LLVM 14 assembly
declare !arg_eltypes !0 !ret_eltype !1 i64* @f(float*)

!0 = !{i32 0, float 0.0}
!1 = !{i64 0}
