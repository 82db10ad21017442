; from: 22
; to 8: refused callbr
; to 9: no callbr
define void @f() {
  callbr void asm "", "!i"() to label %next [label %jumped]
next:
  ret void
jumped:
  ret void
}

; --- 8 ---
; refused: `callbr` in @f needs LLVM 9 [callbr]
