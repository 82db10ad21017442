; from: 14
; to 22: rewritten switch-case-expressions
define void @f(i64 %x) {
  switch i64 %x, label %done [ i64 ptrtoint (i8* inttoptr (i64 16 to i8*) to i64), label %done ]
done:
  ret void
}

; --- 22 ---
; LLVM 22 assembly
define void @f(i64 %x) {
  switch i64 %x, label %done [
    i64 16, label %done
  ]

done:
  ret void
}
