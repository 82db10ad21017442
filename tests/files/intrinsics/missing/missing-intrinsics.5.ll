; from: 22
; to 7: refused missing-intrinsics
target triple = "x86_64-unknown-linux-gnu"
define ptr @f(ptr %p) {
  %r = call ptr @llvm.preserve.struct.access.index.p0.p0(ptr elementtype({ i32 }) %p, i32 0, i32 0)
  ret ptr %r
}

; --- 7 ---
; refused: `llvm.preserve.struct.access.index` in @f needs LLVM 9 [missing-intrinsics]
