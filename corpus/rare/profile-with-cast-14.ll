; 7 lacks: CG Profile
; 12 has: CG Profile
declare void @f()
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!1}}
!1 = !{void ()* @f, i32 ()* bitcast (void ()* @f to i32 ()*), i64 9}
