; from: 22
; to 13: rewritten no-cfi
; to 14: no no-cfi
declare void @f()
define ptr @g() {
  ret ptr no_cfi @f
}
