; from: 22
; to 3.8: rewritten pointer-cmpxchg
; to 3.9: no pointer-cmpxchg
define { ptr, i1 } @f(ptr %p) {
  %r = cmpxchg ptr %p, ptr null, ptr %p seq_cst seq_cst
  ret { ptr, i1 } %r
}

; --- 3.8 ---
; LLVM 3.8 assembly
define { i8*, i1 } @f(i64* %p) {
  %1 = ptrtoint i8* null to i64
  %2 = ptrtoint i64* %p to i64
  %3 = cmpxchg i64* %p, i64 %1, i64 %2 seq_cst seq_cst
  %4 = extractvalue { i64, i1 } %3, 0
  %5 = extractvalue { i64, i1 } %3, 1
  %6 = inttoptr i64 %4 to i8*
  %7 = insertvalue { i8*, i1 } undef, i8* %6, 0
  %r = insertvalue { i8*, i1 } %7, i1 %5, 1
  ret { i8*, i1 } %r
}
