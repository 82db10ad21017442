; from: 22
; to 13: rewritten wide-overflow-products
; to 14: no wide-overflow-products
define { i128, i1 } @f(i128 %x) {
  %r = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %x, i128 %x)
  ret { i128, i1 } %r
}

; --- 13 ---
; LLVM 13 assembly
define { i128, i1 } @f(i128 %x) {
  %1 = sext i128 %x to i256
  %2 = sext i128 %x to i256
  %3 = mul i256 %1, %2
  %4 = trunc i256 %3 to i128
  %5 = sext i128 %4 to i256
  %6 = icmp ne i256 %5, %3
  %7 = insertvalue { i128, i1 } undef, i128 %4, 0
  %r = insertvalue { i128, i1 } %7, i1 %6, 1
  ret { i128, i1 } %r
}
