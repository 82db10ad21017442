; from: 22
; to 14: encoded intrinsic-mangling
; to 18: no intrinsic-mangling
define void @f(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}
