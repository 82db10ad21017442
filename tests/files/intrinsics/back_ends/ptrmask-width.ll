; from: 17
; to 18: rewritten ptrmask-width
; to 16: no ptrmask-width
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
define ptr @f(ptr %p, i32 %m) {
  %r = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 %m)
  ret ptr %r
}

; --- 18 ---
; LLVM 18 assembly
define ptr @f(ptr %p, i32 %m) {
  %1 = ptrtoint ptr %p to i64
  %2 = zext i32 %m to i64
  %3 = and i64 %1, %2
  %4 = sub i64 %3, %1
  %r = getelementptr i8, ptr %p, i64 %4
  ret ptr %r
}
