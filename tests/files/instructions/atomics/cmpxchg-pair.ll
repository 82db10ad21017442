; from: 22
; to 3.4: rewritten cmpxchg-pair
; to 3.5: no cmpxchg-pair
define { i32, i1 } @f(ptr %p) {
  %r = cmpxchg weak ptr %p, i32 0, i32 1 seq_cst seq_cst
  ret { i32, i1 } %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
define { i32, i1 } @f(i32* %p) {
  %1 = cmpxchg i32* %p, i32 0, i32 1 seq_cst
  %2 = icmp eq i32 %1, 0
  %3 = insertvalue { i32, i1 } undef, i32 %1, 0
  %r = insertvalue { i32, i1 } %3, i1 %2, 1
  ret { i32, i1 } %r
}
