; from: 22
; to 16: refused callbr-results-after-jump
; to 17: no callbr-results-after-jump
define i32 @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %next [label %jumped]
next:
  ret i32 0
jumped:
  ret i32 %r
}

; --- 16 ---
; refused: the result of a `callbr` after a jump to one of its labels in @f needs LLVM 17 [callbr-results-after-jump]
