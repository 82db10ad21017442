; from: 22
; to 18: rewritten fp128-library-calls
; to 19: no fp128-library-calls
target triple = "x86_64-unknown-linux-gnu"
define fp128 @f(fp128 %x) {
  %r = call fp128 @llvm.sin.f128(fp128 %x)
  ret fp128 %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(fp128 %x) {
  %r = call fp128 @sinf128(fp128 %x)
  ret fp128 %r
}

declare fp128 @sinf128(fp128) #0

attributes #0 = { nounwind }
