; 7 refuses: an inline assembly constraint of more than two letters
; 14 has: "@3Uci"
define void @f(i32 %index) {
  call void asm sideeffect "", "@3Uci"(i32 %index)
  ret void
}
