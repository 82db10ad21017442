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
