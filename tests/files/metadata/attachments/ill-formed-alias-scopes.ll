; from: 13
; to 14: dropped ill-formed-alias-scopes
; to 12: no ill-formed-alias-scopes
define void @f(i32* %p) {
  store i32 0, i32* %p, !noalias !0
  ret void
}
!0 = !{!{}}

; --- 14 ---
; LLVM 14 assembly
define void @f(i32* %p) {
  store i32 0, i32* %p, align 4
  ret void
}
