; from: 22
; to 5: dropped sized-tbaa
; to 6: no sized-tbaa
define void @f(ptr %p) {
  store i32 0, ptr %p, !tbaa !0
  ret void
}
!0 = !{!1, !1, i64 0, i64 4}
!1 = !{!2, i64 4, !"int"}
!2 = !{!"root"}

; --- 5 ---
; LLVM 5 assembly
define void @f(i32* %p) {
  store i32 0, i32* %p, align 4
  ret void
}
