; from: 22
; to 12: rewritten dso-local-equivalent
; to 13: no dso-local-equivalent
declare hidden void @f()
define ptr @g() {
  ret ptr dso_local_equivalent @f
}
