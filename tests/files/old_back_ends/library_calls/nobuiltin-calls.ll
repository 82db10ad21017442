; from: 22
; to 3.2: rewritten nobuiltin-calls
; to 3.3: no nobuiltin-calls
declare i64 @strlen(ptr)
define i64 @f(ptr %text) {
  %r = call i64 @strlen(ptr %text) nobuiltin
  ret i64 %r
}
