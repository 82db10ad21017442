; from: 22
; to 14: refused speculation-hardening
; to 14 --allow speculation-hardening: dropped speculation-hardening
; to 15: no speculation-hardening
target triple = "x86_64-unknown-linux-gnu"
define void @f() fn_ret_thunk_extern {
  ret void
}
