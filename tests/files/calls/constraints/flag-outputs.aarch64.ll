; from: 22
; to 14: rewritten flag-outputs
; to 18: no flag-outputs
target triple = "aarch64-unknown-linux-gnu"
define i32 @f(i64 %a) {
  %r = call i32 asm "cmp $1, #7", "={@cchi},r"(i64 %a)
  ret i32 %r
}

; --- 14 ---
; LLVM 14 assembly
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(i64 %a) {
  %r = call i32 asm "cmp $1, #7\0A\09cset ${0:w}, hi", "=r,r,~{cc}"(i64 %a)
  ret i32 %r
}
