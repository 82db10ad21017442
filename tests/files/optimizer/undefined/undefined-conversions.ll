; from: 6
; to 10: rewritten undefined-conversions
; to 6: no undefined-conversions
define i32 @f(float %x) {
  %n = fptosi float %x to i32
  ret i32 %n
}
