; from: 22
; to 9: dropped fast-math-phi
; to 10: no fast-math-phi
define float @f(float %x) {
entry:
  br label %next
next:
  %r = phi nnan float [ %x, %entry ]
  ret float %r
}

; --- 9 ---
; LLVM 9 assembly
define float @f(float %x) {
entry:
  br label %next

next:
  %r = phi float [ %x, %entry ]
  ret float %r
}
