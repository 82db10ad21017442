; from: 3.4
; to 3.5: rewritten scalar-cmpxchg
; to 3.3: no scalar-cmpxchg
define i32 @f(i32* %p) {
  %r = cmpxchg i32* %p, i32 0, i32 1 seq_cst
  ret i32 %r
}

; --- 3.5 ---
; LLVM 3.5 assembly
define i32 @f(i32* %p) {
  %1 = cmpxchg i32* %p, i32 0, i32 1 seq_cst seq_cst
  %r = extractvalue { i32, i1 } %1, 0
  ret i32 %r
}
