; from: 14
; to 15: rewritten label-arguments
; to 13: no label-arguments
define void @f() {
  callbr void asm "jmp ${0:l}", "X"(i8* blockaddress(@f, %jumped)) to label %next [label %jumped]
next:
  ret void
jumped:
  ret void
}

; --- 15 ---
; LLVM 15 assembly
define void @f() {
  callbr void asm "jmp ${0:l}", "!X"()
          to label %next [label %jumped]

next:
  ret void

jumped:
  ret void
}
