; from: 22
; to 15: rewritten wide-division
; to 16: no wide-division
define i256 @f(i256 %x, i256 %y) {
  %r = udiv i256 %x, %y
  ret i256 %r
}
