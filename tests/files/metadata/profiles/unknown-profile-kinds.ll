; from: 14
; to 21: dropped unknown-profile-kinds
; to 20: no unknown-profile-kinds
define void @f() {
  call void @f(), !prof !0
  ret void
}
!0 = !{!"mine", i32 1}

; --- 21 ---
; LLVM 21 assembly
define void @f() {
  call void @f()
  ret void
}
