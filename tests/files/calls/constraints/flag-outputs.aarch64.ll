; from: 22
; to 14: rewritten flag-outputs
; to 18: no flag-outputs
target triple = "aarch64-unknown-linux-gnu"
define i32 @f(i64 %a) {
  %r = call i32 asm "cmp $1, #7", "={@cchi},r"(i64 %a)
  ret i32 %r
}
