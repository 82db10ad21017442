; from: 22
; to 13: rewritten wide-overflow-products
; to 14: no wide-overflow-products
define { i128, i1 } @f(i128 %x) {
  %r = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %x, i128 %x)
  ret { i128, i1 } %r
}
