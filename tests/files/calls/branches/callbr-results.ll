; from: 22
; to 10: refused callbr-results
; to 11: no callbr-results
define i32 @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %next [label %jumped]
next:
  ret i32 %r
jumped:
  ret i32 0
}

; --- 10 ---
; refused: a `callbr` with a result in @f needs LLVM 11 [callbr-results]
