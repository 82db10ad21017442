; from: 22
; to 18: rewritten wide-overflow-products
; to 20: no wide-overflow-products
target triple = "aarch64-unknown-linux-gnu"
define { i128, i1 } @f(i128 %a, i128 %b) {
  %r = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
  ret { i128, i1 } %r
}
