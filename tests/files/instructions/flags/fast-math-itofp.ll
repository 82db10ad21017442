; from: 23
; to 22: dropped fast-math-itofp
; to 23: no fast-math-itofp
define float @f(i32 %x) {
  %r = sitofp nsz i32 %x to float
  ret float %r
}

; --- 22 ---
; LLVM 22 assembly
define float @f(i32 %x) {
  %r = sitofp i32 %x to float
  ret float %r
}
