; from: 4
; to 5: rewritten undefined-shifts
; to 4: no undefined-shifts
define i32 @f(i32 %n, i24 %m) {
  %a = shl i32 1, %n
  %b = lshr i24 -1, %m
  %c = shl i32 %a, 3
  ret i32 %c
}
