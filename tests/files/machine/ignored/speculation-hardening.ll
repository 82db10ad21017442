; from: 22
; to 14: refused speculation-hardening
; to 14 --allow speculation-hardening: dropped speculation-hardening
; to 15: no speculation-hardening
target triple = "x86_64-unknown-linux-gnu"
define void @f() fn_ret_thunk_extern {
  ret void
}

; --- 14 ---
; refused: the `fn_ret_thunk_extern` attribute in @f needs LLVM 15 [speculation-hardening]

; --- 14 --allow speculation-hardening ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}
