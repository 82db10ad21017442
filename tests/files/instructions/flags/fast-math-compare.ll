; from: 22
; to 3.6: dropped fast-math-compare
; to 3.7: no fast-math-compare
define i1 @f(float %x) {
  %r = fcmp nnan olt float %x, 0.0
  ret i1 %r
}

; --- 3.6 ---
; LLVM 3.6 assembly
define i1 @f(float %x) {
  %r = fcmp olt float %x, 0.0
  ret i1 %r
}
