; from: 22
; to 7: rewritten machine-intrinsics
; to 3.4: rewritten machine-intrinsics
; to 8: no machine-intrinsics
target triple = "x86_64-unknown-linux-gnu"
define { i8, i64 } @f(i8 %a, i64 %b, i64 %c) {
  %r = call { i8, i64 } @llvm.x86.addcarry.64(i8 %a, i64 %b, i64 %c)
  ret { i8, i64 } %r
}
