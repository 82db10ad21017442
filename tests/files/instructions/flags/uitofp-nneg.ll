; from: 22
; to 18: dropped uitofp-nneg
; to 19: no uitofp-nneg
define float @f(i8 %x) {
  %r = uitofp nneg i8 %x to float
  ret float %r
}

; --- 18 ---
; LLVM 18 assembly
define float @f(i8 %x) {
  %r = uitofp i8 %x to float
  ret float %r
}
