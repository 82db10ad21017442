; from: 22
; to 14: rewritten repeated-labels
; to 15: no repeated-labels
define void @f() {
  callbr void asm "", "!i"() to label %next [label %next]
next:
  ret void
}
