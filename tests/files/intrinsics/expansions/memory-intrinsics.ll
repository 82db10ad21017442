; from: 22
; to 7: rewritten memory-intrinsics
; to 14: no memory-intrinsics
define ptr @f(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  ret ptr %r
}

; --- 7 ---
; LLVM 7 assembly
define i8* @f(i8* %p) {
  %1 = ptrtoint i8* %p to i64
  %2 = and i64 %1, -16
  %3 = sub i64 %2, %1
  %r = getelementptr i8, i8* %p, i64 %3
  ret i8* %r
}
