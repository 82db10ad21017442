; from: 22
; to 3.9: rewritten wide-multiplication
; to 4: no wide-multiplication
define i129 @f(i129 %x) {
  %r = mul i129 %x, %x
  ret i129 %r
}
