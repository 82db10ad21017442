; from: 3.4
; to 7: encoded implied-comdats
; to 3.6: no implied-comdats
target triple = "x86_64-unknown-linux-gnu"
define linkonce_odr void @f() {
  ret void
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

$f = comdat any

define linkonce_odr void @f() comdat {
  ret void
}
