; from: 22
; to 9: rewritten freeze
; to 10: no freeze
define i32 @f(i32 %x, i32 noundef %y) {
  %a = freeze i32 %x
  %b = freeze i32 %y
  %c = freeze i32 undef
  %ab = add i32 %a, %b
  %r = add i32 %ab, %c
  ret i32 %r
}

; --- 9 ---
; LLVM 9 assembly
define i32 @f(i32 %x, i32 %y) {
  %1 = alloca i32
  store volatile i32 %x, i32* %1
  %a = load volatile i32, i32* %1
  %ab = add i32 %a, %y
  %r = add i32 %ab, 0
  ret i32 %r
}
