; from: 14
; to 20: rewritten mmx-arguments
; to 19: no mmx-arguments
target triple = "x86_64-unknown-linux-gnu"
declare x86_mmx @g(x86_mmx)
define x86_mmx @f(x86_mmx %x) {
  %y = call x86_mmx @g(x86_mmx %x)
  ret x86_mmx %y
}
