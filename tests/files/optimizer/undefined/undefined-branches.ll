; from: 7
; to 10: rewritten undefined-branches
; to 9: no undefined-branches
define i32 @f(i1 %p) {
  %c = or i1 %p, undef
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; --- 10 ---
; LLVM 10 assembly
define i32 @f(i1 %p) {
  %c = or i1 %p, undef
  %1 = freeze i1 %c
  br i1 %1, label %yes, label %no

yes:
  ret i32 1

no:
  ret i32 0
}
