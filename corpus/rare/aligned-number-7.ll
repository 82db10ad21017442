; 11 has: i8 align 4
; 12 lacks: i8 align 4
; 14 has: i8* align 8
define void @take(i8 align 4 %number, i8* align 8 %pointer) {
  call void @take(i8 align 4 %number, i8* %pointer)
  ret void
}
