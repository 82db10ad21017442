; from: 22
; to 12: refused unwinding-asm
; to 13: no unwinding-asm
define void @f() {
  call void asm unwind "nop", ""()
  ret void
}

; --- 12 ---
; refused: inline assembly that unwinds in @f needs LLVM 13 [unwinding-asm]
