; from: 22
; to 17: dropped zext-nneg
; to 18: no zext-nneg
define i32 @f(i8 %x) {
  %r = zext nneg i8 %x to i32
  ret i32 %r
}

; --- 17 ---
; LLVM 17 assembly
define i32 @f(i8 %x) {
  %r = zext i8 %x to i32
  ret i32 %r
}
