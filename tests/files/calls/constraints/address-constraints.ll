; from: 22
; to 14: rewritten address-constraints
; to 7: rewritten address-constraints
; to 15: no address-constraints
target triple = "x86_64-unknown-linux-gnu"
define ptr @f(ptr %a) {
  %r = call ptr asm "leaq ${1:a}, $0", "=r,p"(ptr %a)
  ret ptr %r
}
