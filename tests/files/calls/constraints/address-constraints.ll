; from: 22
; to 14: rewritten address-constraints
; to 7: rewritten address-constraints
; to 15: no address-constraints
target triple = "x86_64-unknown-linux-gnu"
define ptr @f(ptr %a) {
  %r = call ptr asm "leaq ${1:a}, $0", "=r,p"(ptr %a)
  ret ptr %r
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define i8* @f(i8* %a) {
  %r = call i8* asm "leaq ${1}, $0", "=r,*m"(i8* elementtype(i8) %a)
  ret i8* %r
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

define i8* @f(i8* %a) {
  %r = call i8* asm "leaq ${1}, $0", "=r,*m"(i8* %a)
  ret i8* %r
}
