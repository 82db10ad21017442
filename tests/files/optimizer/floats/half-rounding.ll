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
