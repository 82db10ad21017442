; from: 22
; to 18: rewritten wide-overflow-products
; to 20: no wide-overflow-products
target triple = "aarch64-unknown-linux-gnu"
define { i128, i1 } @f(i128 %a, i128 %b) {
  %r = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
  ret { i128, i1 } %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "aarch64-unknown-linux-gnu"

define { i128, i1 } @f(i128 %a, i128 %b) {
  %1 = sext i128 %a to i256
  %2 = sext i128 %b to i256
  %3 = mul i256 %1, %2
  %4 = trunc i256 %3 to i128
  %5 = sext i128 %4 to i256
  %6 = icmp ne i256 %5, %3
  %7 = insertvalue { i128, i1 } undef, i128 %4, 0
  %r = insertvalue { i128, i1 } %7, i1 %6, 1
  ret { i128, i1 } %r
}
