; from: 22
; to 18: dropped trunc-no-wrap
; to 19: no trunc-no-wrap
define i8 @f(i32 %x) {
  %r = trunc nuw i32 %x to i8
  ret i8 %r
}

; --- 18 ---
; LLVM 18 assembly
define i8 @f(i32 %x) {
  %r = trunc i32 %x to i8
  ret i8 %r
}
