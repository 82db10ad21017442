; from: 22
; to 16: dropped annotation-tuples
; to 17: no annotation-tuples
define void @f() {
  ret void, !annotation !0
}
!0 = !{!{!"a", !"b"}}

; --- 16 ---
; LLVM 16 assembly
define void @f() {
  ret void
}
