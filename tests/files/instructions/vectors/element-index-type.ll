; from: 22
; to 3.4: rewritten element-index-type
; to 3.5: no element-index-type
define i8 @f(<4 x i8> %v, i64 %i) {
  %r = extractelement <4 x i8> %v, i64 %i
  ret i8 %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
define i8 @f(<4 x i8> %v, i64 %i) {
  %1 = trunc i64 %i to i32
  %r = extractelement <4 x i8> %v, i32 %1
  ret i8 %r
}
