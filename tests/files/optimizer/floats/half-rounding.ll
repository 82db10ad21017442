; from: 22
; to 10: rewritten half-rounding
; to 11: no half-rounding
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p) {
  %a = load half, ptr %p
  %b = fadd half %a, %a
  %c = fmul half %b, %a
  store half %c, ptr %p
  ret void
}

; --- 10 ---
; LLVM 10 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f(half* %p) {
  %1 = alloca half
  %2 = alloca half
  %a = load half, half* %p
  %3 = fadd half %a, %a
  store volatile half %3, half* %1
  %b = load volatile half, half* %1
  %4 = fmul half %b, %a
  store volatile half %4, half* %2
  %c = load volatile half, half* %2
  store half %c, half* %p
  ret void
}
