; from: 18
; to 19: refused ignored-abi
target triple = "aarch64-unknown-linux-gnu"
define void @f() "aarch64_pstate_za_shared" {
  ret void
}

; --- 19 ---
; refused: the attribute "aarch64_pstate_za_shared" in @f [ignored-abi]
