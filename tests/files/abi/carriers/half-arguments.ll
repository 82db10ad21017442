; from: 22
; to 14: rewritten half-arguments
; to 15: no half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare half @g(half)
define half @f(half %x) {
  %y = call half @g(half %x)
  ret half %y
}
