; from: 22
; to 21: rewritten half-to-integer
; to 22: no half-to-integer
define i32 @f(half %x) {
  %r = call i32 @llvm.lrint.i32.f16(half %x)
  ret i32 %r
}

; --- 21 ---
; LLVM 21 assembly
define i32 @f(half %x) {
  %1 = fpext half %x to float
  %2 = call i64 @llrintf(float %1)
  %r = trunc i64 %2 to i32
  ret i32 %r
}

declare i64 @llrintf(float) #0

attributes #0 = { nounwind }
