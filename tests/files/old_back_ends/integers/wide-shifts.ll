; from: 22
; to 3.4: rewritten wide-shifts
; to 3.8: no wide-shifts
define i256 @f(i256 %a, i256 %n) {
  %r = lshr i256 %a, %n
  ret i256 %r
}
