; from: 22
; to 8: rewritten flag-outputs
; to 9: no flag-outputs
target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i32 %a) {
  %r = call i32 asm "testl $1, $1", "={@ccz},r"(i32 %a)
  ret i32 %r
}

; --- 8 ---
; LLVM 8 assembly
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %a) {
  %r = call i32 asm "testl $1, $1\0A\09setz ${0:b}\0A\09movzbl ${0:b}, ${0:k}", "=q,r,~{flags}"(i32 %a)
  ret i32 %r
}
