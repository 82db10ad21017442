; from: 18
; to 17: rewritten aligned-i128-results
; to 19: no aligned-i128-results
target triple = "i686-unknown-linux-gnu"
define i128 @f() {
  ret i128 1
}

; --- 17 ---
; LLVM 17 assembly
target triple = "i686-unknown-linux-gnu"

define fp128 @f() {
  %1 = bitcast i128 1 to fp128
  ret fp128 %1
}
