; from: 17
; to 18: rewritten ptrmask-width
; to 16: no ptrmask-width
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
define ptr @f(ptr %p, i32 %m) {
  %r = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 %m)
  ret ptr %r
}
