; from: 22
; to 17: rewritten i128-arguments
; to 18: rewritten i128-arguments
; to 21: no i128-arguments
target triple = "x86_64-unknown-linux-gnu"
define i128 @f(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %wide, i64 %last) {
  %r = call i128 @f(i64 1, i64 2, i64 3, i64 4, i64 5, i128 %wide, i64 %last)
  ret i128 %r
}
