; from: 22
; to 3.2: dropped fast-math
; to 3.3: no fast-math
define float @f(float %x) {
  %r = fadd nnan float %x, %x
  ret float %r
}

; --- 3.2 ---
; LLVM 3.2 assembly
define float @f(float %x) {
  %r = fadd float %x, %x
  ret float %r
}
