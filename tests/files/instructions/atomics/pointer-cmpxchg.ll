; from: 22
; to 3.8: rewritten pointer-cmpxchg
; to 3.9: no pointer-cmpxchg
define { ptr, i1 } @f(ptr %p) {
  %r = cmpxchg ptr %p, ptr null, ptr %p seq_cst seq_cst
  ret { ptr, i1 } %r
}
