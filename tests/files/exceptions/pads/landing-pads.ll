; from: 22
; to 2.9: rewritten landing-pads
; to 3.0: no landing-pads
declare i32 @personality(...)
define void @f() personality ptr @personality {
  invoke void @f() to label %done unwind label %caught
done:
  ret void
caught:
  %pad = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %pad
}
