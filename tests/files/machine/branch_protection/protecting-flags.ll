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

; --- 19 ---
; LLVM 19 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

define void @g() #1 {
  ret void
}

attributes #0 = { "branch-target-enforcement" "sign-return-address"="non-leaf" "sign-return-address-key"="a_key" }
attributes #1 = { "sign-return-address"="none" "branch-target-enforcement" "sign-return-address-key"="a_key" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"branch-target-enforcement", i32 1}
!1 = !{i32 1, !"sign-return-address", i32 1}

; --- 11 ---
; LLVM 11 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

define void @g() #1 {
  ret void
}

attributes #0 = { "branch-target-enforcement"="true" "sign-return-address"="non-leaf" "sign-return-address-key"="a_key" }
attributes #1 = { "sign-return-address"="none" "branch-target-enforcement"="true" "sign-return-address-key"="a_key" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"branch-target-enforcement", i32 1}
!1 = !{i32 1, !"sign-return-address", i32 1}
