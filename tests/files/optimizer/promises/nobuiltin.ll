; from: 22
; to 3.2: rewritten nobuiltin
; to 3.3: no nobuiltin
target triple = "x86_64-unknown-linux-gnu"
declare i64 @strlen(ptr)
define i64 @f(ptr %p) {
  %n = call i64 @strlen(ptr %p) nobuiltin
  ret i64 %n
}
