; from: 18
; to 17: rewritten aligned-i128-results
; to 19: no aligned-i128-results
target triple = "i686-unknown-linux-gnu"
define i128 @f() {
  ret i128 1
}
