; from: 14
; to 19: rewritten protecting-flags
; to 11: rewritten protecting-flags
; to 18: no protecting-flags
target triple = "aarch64-unknown-linux-gnu"
define void @f()  {
  ret void
}
define void @g() "sign-return-address"="none" {
  ret void
}
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"branch-target-enforcement", i32 1}
!1 = !{i32 1, !"sign-return-address", i32 1}
