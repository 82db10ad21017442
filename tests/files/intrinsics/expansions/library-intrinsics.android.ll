; from: 22
; to 18: rewritten library-intrinsics
target triple = "x86_64-unknown-linux-android24"
define fp128 @f(fp128 %a) {
  %r = call fp128 @llvm.tan.f128(fp128 %a)
  ret fp128 %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "x86_64-unknown-linux-android24"

define fp128 @f(fp128 %a) {
  %r = call fp128 @tanl(fp128 %a)
  ret fp128 %r
}

declare fp128 @tanl(fp128) #0

attributes #0 = { nounwind }
