; from: 22
; to 15: rewritten narrow-element-index
; to 16: no narrow-element-index
define i8 @f(<4 x i8> %v, i2 %i) {
  %r = extractelement <4 x i8> %v, i2 %i
  ret i8 %r
}

; --- 15 ---
; LLVM 15 assembly
define i8 @f(<4 x i8> %v, i2 %i) {
  %1 = zext i2 %i to i32
  %r = extractelement <4 x i8> %v, i32 %1
  ret i8 %r
}
