; from: 22
; to 12: rewritten dso-local-equivalent
; to 13: no dso-local-equivalent
declare hidden void @f()
define ptr @g() {
  ret ptr dso_local_equivalent @f
}

; --- 12 ---
; LLVM 12 assembly
declare hidden void @f()

define i8* @g() {
  ret i8* bitcast (void ()* @f to i8*)
}
