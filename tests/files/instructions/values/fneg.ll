; from: 22
; to 7: rewritten fneg
; to 8: no fneg
define float @f(float %x) {
  %a = fneg float %x
  %b = fneg nnan float %a
  ret float %b
}
