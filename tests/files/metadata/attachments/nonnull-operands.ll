; from: 7
; to 18: encoded nonnull-operands
; to 7: no nonnull-operands
define i8* @f(i8** %p) {
  %v = load i8*, i8** %p, !nonnull !0
  ret i8* %v
}
!0 = !{i32 1}

; --- 18 ---
; LLVM 18 assembly
define ptr @f(ptr %p) {
  %v = load ptr, ptr %p, !nonnull !0
  ret ptr %v
}

!0 = !{}
