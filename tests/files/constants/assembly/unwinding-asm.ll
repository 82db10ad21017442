; from: 22
; to 12: refused unwinding-asm
; to 13: no unwinding-asm
define void @f() {
  call void asm unwind "nop", ""()
  ret void
}
