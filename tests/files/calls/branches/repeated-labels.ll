; from: 22
; to 14: rewritten repeated-labels
; to 15: no repeated-labels
define void @f() {
  callbr void asm "", "!i"() to label %next [label %next]
next:
  ret void
}

; --- 14 ---
; LLVM 14 assembly
define void @f() {
  callbr void asm "", "X"(i8* blockaddress(@f, %1))
          to label %next [label %1]

1:
  br label %next

next:
  ret void
}
