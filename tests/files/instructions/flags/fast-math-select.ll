; from: 22
; to 8: dropped fast-math-select
; to 9: no fast-math-select
define float @f(i1 %c, float %x) {
  %r = select nnan i1 %c, float %x, float 0.0
  ret float %r
}

; --- 8 ---
; LLVM 8 assembly
define float @f(i1 %c, float %x) {
  %r = select i1 %c, float %x, float 0.0
  ret float %r
}
