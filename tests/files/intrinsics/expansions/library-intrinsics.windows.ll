; from: 22
; to 18: rewritten library-intrinsics
target triple = "i686-pc-windows-msvc"
define float @f(float %a) {
  %r = call float @llvm.tan.f32(float %a)
  ret float %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "i686-pc-windows-msvc"

define float @f(float %a) {
  %1 = fpext float %a to double
  %2 = call double @tan(double %1)
  %r = fptrunc double %2 to float
  ret float %r
}

declare double @tan(double) #0

attributes #0 = { nounwind }
