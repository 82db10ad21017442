; from: 22
; to 3.7: dropped inlined-alignments
; to 3.8: no inlined-alignments
define void @f(ptr align 8 dereferenceable(8) %p, ptr byval(i64) align 8 %copy, i1 %c) {
  call void @llvm.assume(i1 %c)
  store i64 0, ptr %p
  ret void
}
