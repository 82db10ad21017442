; from: 22
; to 14: rewritten simple-intrinsics
; to 18: no simple-intrinsics
@g = thread_local global i32 0
define ptr @f() {
  %r = call ptr @llvm.threadlocal.address.p0(ptr @g)
  ret ptr %r
}

; --- 14 ---
; LLVM 14 assembly
@g = thread_local global i32 0

define i32* @f() {
  ret i32* @g
}
