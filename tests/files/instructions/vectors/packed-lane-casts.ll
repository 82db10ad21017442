; from: 22
; to 6: rewritten packed-lane-casts
; to 7: no packed-lane-casts
define i2 @f(<2 x i1> %v) {
  %r = bitcast <2 x i1> %v to i2
  ret i2 %r
}

; --- 6 ---
; LLVM 6 assembly
define i2 @f(<2 x i1> %v) {
  %1 = extractelement <2 x i1> %v, i32 0
  %2 = zext i1 %1 to i2
  %3 = shl i2 %2, 0
  %4 = or i2 0, %3
  %5 = extractelement <2 x i1> %v, i32 1
  %6 = zext i1 %5 to i2
  %7 = shl i2 %6, 1
  %r = or i2 %4, %7
  ret i2 %r
}
