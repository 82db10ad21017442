; from: 3.2
; to 7: rewritten scalar-tbaa
; to 3.3: no scalar-tbaa
define void @f(i32* %p) {
  store i32 0, i32* %p, !tbaa !0
  ret void
}
!0 = metadata !{metadata !"int", metadata !1}
!1 = metadata !{metadata !"root"}

; --- 7 ---
; LLVM 7 assembly
define void @f(i32* %p) {
  store i32 0, i32* %p, !tbaa !0
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2}
!2 = !{!"root"}
