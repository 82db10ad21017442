; from: 22
; to 7: rewritten memory-intrinsics
; to 14: no memory-intrinsics
define ptr @f(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  ret ptr %r
}
