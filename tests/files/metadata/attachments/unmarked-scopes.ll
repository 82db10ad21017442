; from: 22
; to 11: dropped unmarked-scopes
; to 12: no unmarked-scopes
define void @f(ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 0, ptr %p, !alias.scope !0
  ret void
}
declare void @llvm.experimental.noalias.scope.decl(metadata)
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

; --- 11 ---
; LLVM 11 assembly
define void @f(i32* %p) {
  store i32 0, i32* %p, align 4
  ret void
}
