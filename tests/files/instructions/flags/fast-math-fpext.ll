; from: 22
; to 19: dropped fast-math-fpext
; to 20: no fast-math-fpext
define double @f(float %x) {
  %r = fpext nnan float %x to double
  ret double %r
}

; --- 19 ---
; LLVM 19 assembly
define double @f(float %x) {
  %r = fpext float %x to double
  ret double %r
}
