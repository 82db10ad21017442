; from: 14
; to 3.6: dropped metadata-kind-names
; to 3.7: no metadata-kind-names
define void @f() {
  ret void, !a\20b !0
}
!0 = !{}

; --- 3.6 ---
; LLVM 3.6 assembly
define void @f() {
  ret void
}
