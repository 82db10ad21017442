; from: 22
; to 15: rewritten double-word-division
; to 16: no double-word-division
target triple = "i686-unknown-linux-gnu"
define i96 @f(i96 %a, i96 %b) {
  %q = udiv i96 %a, %b
  ret i96 %q
}
