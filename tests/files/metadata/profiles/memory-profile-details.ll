; from: 22
; to 18: dropped memory-profile-details
; to 22: no memory-profile-details
define void @f() {
  call void @f(), !memprof !0, !callsite !1
  ret void
}
!0 = !{!{!1, !"cold", !{i64 1, i64 2}}}
!1 = !{i64 1}

; --- 18 ---
; LLVM 18 assembly
define void @f() {
  call void @f(), !memprof !0, !callsite !2
  ret void
}

!0 = !{!1}
!1 = !{!2, !"cold"}
!2 = !{i64 1}
