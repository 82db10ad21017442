; from: 22
; to 6: rewritten overflow-to-infinity
; to 7: no overflow-to-infinity
define float @f(i128 %x, i32 %y) {
  %h = sitofp i32 %y to half
  %r = uitofp i128 %x to float
  ret float %r
}
