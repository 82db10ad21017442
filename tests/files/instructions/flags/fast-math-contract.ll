; from: 22
; to 4: dropped fast-math-contract
; to 5: no fast-math-contract
define float @f(float %x) {
  %r = fadd contract float %x, %x
  ret float %r
}

; --- 4 ---
; LLVM 4 assembly
define float @f(float %x) {
  %r = fadd float %x, %x
  ret float %r
}
