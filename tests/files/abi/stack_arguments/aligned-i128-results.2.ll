; from: 14
; to 18: rewritten aligned-i128-results
target triple = "i686-unknown-linux-gnu"
define i128 @f() {
  %r = call i128 @f()
  ret i128 %r
}
