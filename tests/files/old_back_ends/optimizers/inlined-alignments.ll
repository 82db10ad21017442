; from: 22
; to 3.7: dropped inlined-alignments
; to 3.8: no inlined-alignments
define void @f(ptr align 8 dereferenceable(8) %p, ptr byval(i64) align 8 %copy, i1 %c) {
  call void @llvm.assume(i1 %c)
  store i64 0, ptr %p
  ret void
}

; --- 3.7 ---
; LLVM 3.7 assembly
define void @f(i64* %p, i64* byval align 8 %copy, i1 %c) {
  call void @llvm.assume(i1 %c)
  store i64 0, i64* %p, align 4
  ret void
}

declare void @llvm.assume(i1)
