; from: 22
; to 18: rewritten library-intrinsics
; to 19: no library-intrinsics
define float @f(float %x) {
  %r = call float @llvm.tan.f32(float %x)
  ret float %r
}

; --- 18 ---
; LLVM 18 assembly
define float @f(float %x) {
  %r = call float @tanf(float %x)
  ret float %r
}

declare float @tanf(float) #0

attributes #0 = { nounwind }
