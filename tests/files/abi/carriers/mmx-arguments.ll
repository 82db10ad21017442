; from: 14
; to 20: rewritten mmx-arguments
; to 19: no mmx-arguments
target triple = "x86_64-unknown-linux-gnu"
declare x86_mmx @g(x86_mmx)
define x86_mmx @f(x86_mmx %x) {
  %y = call x86_mmx @g(x86_mmx %x)
  ret x86_mmx %y
}

; --- 20 ---
; LLVM 20 assembly
target triple = "x86_64-unknown-linux-gnu"

declare double @g(double)

define double @f(double %0) {
  %x = bitcast double %0 to <1 x i64>
  %2 = bitcast <1 x i64> %x to double
  %3 = call double @g(double %2)
  %y = bitcast double %3 to <1 x i64>
  %4 = bitcast <1 x i64> %y to double
  ret double %4
}
