; from: 3.4
; to 7: refused loose-landing-pads
; to 3.4: no loose-landing-pads
declare i32 @personality(...)
define void @f() {
  br label %caught
caught:
  %pad = landingpad { i8*, i32 } personality i32 (...)* @personality cleanup
  ret void
}

; --- 7 ---
; refused: a landing pad that is reached other than by unwinding in @f [loose-landing-pads]
