; from: 22
; to 5: dropped fast-math-reassoc
; to 6: no fast-math-reassoc
define float @f(float %x) {
  %r = fadd reassoc nnan float %x, %x
  ret float %r
}

; --- 5 ---
; LLVM 5 assembly
define float @f(float %x) {
  %r = fadd nnan float %x, %x
  ret float %r
}
