; from: 22
; to 11: rewritten half-arguments
; to 13: no half-arguments
target triple = "riscv64-unknown-linux-gnu"
define half @f(half %x) {
  ret half %x
}
