; from: 2.9
; to 3.0: rewritten bare-array-results
; to 2.9: no bare-array-results
define [1 x i32] @f() {
  ret i32 0
}
