; from: 22
; to 5: rewritten entry-hooks
; to 6: no entry-hooks
target triple = "x86_64-unknown-linux-gnu"
define void @f() "instrument-function-entry-inlined"="mcount" "instrument-function-exit"="__cyg_profile_func_exit" {
  ret void
}
