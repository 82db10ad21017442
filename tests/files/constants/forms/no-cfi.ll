; from: 22
; to 13: rewritten no-cfi
; to 14: no no-cfi
declare void @f()
define ptr @g() {
  ret ptr no_cfi @f
}

; --- 13 ---
; LLVM 13 assembly
declare void @f()

define i8* @g() {
  ret i8* bitcast (void ()* @f to i8*)
}
