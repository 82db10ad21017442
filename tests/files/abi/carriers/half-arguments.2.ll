; from: 7
; to 11: rewritten half-arguments
; to 10: no half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare half @g(half)
define half @f(half %x) {
  %y = call half @g(half %x)
  ret half %y
}
