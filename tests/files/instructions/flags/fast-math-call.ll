; from: 22
; to 3.7: dropped fast-math-call
; to 3.8: no fast-math-call
define float @f() {
  %r = call nnan float @f()
  ret float %r
}

; --- 3.7 ---
; LLVM 3.7 assembly
define float @f() {
  call void asm sideeffect "", ""()
  %r = call float @f()
  ret float %r
}
