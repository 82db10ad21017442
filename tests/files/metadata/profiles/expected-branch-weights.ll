; from: 22
; to 18: dropped expected-branch-weights
; to 19: no expected-branch-weights
define i32 @f(i1 %c) {
  %v = select i1 %c, i32 1, i32 2, !prof !0
  ret i32 %v
}
!0 = !{!"branch_weights", !"expected", i32 2000, i32 1}

; --- 18 ---
; LLVM 18 assembly
define i32 @f(i1 %c) {
  %v = select i1 %c, i32 1, i32 2, !prof !0
  ret i32 %v
}

!0 = !{!"branch_weights", i32 2000, i32 1}
