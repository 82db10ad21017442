; from: 22
; to 14: rewritten label-constraints
; to 15: no label-constraints
define void @f() {
  callbr void asm "jmp ${0:l}", "!i"() to label %next [label %jumped]
next:
  ret void
jumped:
  ret void
}

; --- 14 ---
; LLVM 14 assembly
define void @f() {
  callbr void asm "jmp ${0:l}", "X"(i8* blockaddress(@f, %jumped))
          to label %next [label %jumped]

next:
  ret void

jumped:
  ret void
}
