; from: 22
; to 3.4: rewritten cmpxchg-pair
; to 3.5: no cmpxchg-pair
define { i32, i1 } @f(ptr %p) {
  %r = cmpxchg weak ptr %p, i32 0, i32 1 seq_cst seq_cst
  ret { i32, i1 } %r
}
