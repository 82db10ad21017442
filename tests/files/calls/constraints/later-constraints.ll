; from: 22
; to 18: rewritten later-constraints
; to 19: no later-constraints
target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i32 %a) {
  %r = call i32 asm "movl $1, $0", "=^jr,^jr"(i32 %a)
  ret i32 %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %a) {
  %r = call i32 asm "movl $1, $0", "=r,r"(i32 %a)
  ret i32 %r
}
