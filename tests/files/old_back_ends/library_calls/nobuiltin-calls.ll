; from: 22
; to 3.2: rewritten nobuiltin-calls
; to 3.3: no nobuiltin-calls
declare i64 @strlen(ptr)
define i64 @f(ptr %text) {
  %r = call i64 @strlen(ptr %text) nobuiltin
  ret i64 %r
}

; --- 3.2 ---
; LLVM 3.2 assembly
declare i64 @strlen(i8*)

define i64 @f(i8* %text) {
  %1 = alloca i64 (i8*)*
  store volatile i64 (i8*)* @strlen, i64 (i8*)** %1
  %2 = load volatile i64 (i8*)** %1
  %r = call i64 %2(i8* %text)
  ret i64 %r
}
