; from: 14
; to 7: rewritten single-lane-casts
; to 8: no single-lane-casts
define i8* @f(<1 x i32*> %v) {
  %r = bitcast <1 x i32*> %v to i8*
  ret i8* %r
}

; --- 7 ---
; LLVM 7 assembly
define i8* @f(<1 x i32*> %v) {
  %1 = extractelement <1 x i32*> %v, i32 0
  %r = bitcast i32* %1 to i8*
  ret i8* %r
}
