; from: 22
; to 3.3: rewritten struct-path-tbaa
; to 3.4: no struct-path-tbaa
define void @f(ptr %p) {
  store i32 0, ptr %p, !tbaa !0
  ret void
}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}

; --- 3.3 ---
; LLVM 3.3 assembly
define void @f(i32* %p) {
  store i32 0, i32* %p, align 4, !tbaa !0
  ret void
}

!0 = metadata !{metadata !"int", metadata !1, i64 0}
!1 = metadata !{metadata !"root"}
