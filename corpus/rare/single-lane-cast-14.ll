; 7 has: insertelement <1 x i8*>
; 7 has: extractelement <1 x i8*> %vector, i32 0
; 8 has: bitcast <1 x i8*> %vector to i32*
define <1 x i8*> @wrap(i8* %pointer) {
  %vector = bitcast i8* %pointer to <1 x i8*>
  ret <1 x i8*> %vector
}

define i32* @unwrap(<1 x i8*> %vector) {
  %pointer = bitcast <1 x i8*> %vector to i32*
  ret i32* %pointer
}
