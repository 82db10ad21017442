; from: 22
; to 21: dropped unknown-branch-weights
; to 22: no unknown-branch-weights
define i32 @f(i1 %c) {
  %v = select i1 %c, i32 1, i32 2, !prof !0
  ret i32 %v
}
!0 = !{!"unknown", !"test"}

; --- 21 ---
; LLVM 21 assembly
define i32 @f(i1 %c) {
  %v = select i1 %c, i32 1, i32 2
  ret i32 %v
}
