; from: 22
; to 18: rewritten variable-inline-length
; to 19: no variable-inline-length
define void @f(ptr %p, i64 %n) {
  call void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}
