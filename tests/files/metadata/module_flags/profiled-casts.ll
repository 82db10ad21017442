; from: 14
; to 11: dropped profiled-casts
; to 12: no profiled-casts
declare void @f()
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{i8* bitcast (void ()* @f to i8*), void ()* @f, i64 1}}}

; --- 11 ---
; LLVM 11 assembly
declare void @f()

!llvm.module.flags = !{}
