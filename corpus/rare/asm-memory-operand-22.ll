; LLVM 13 has `elementtype`, but rejects it on inline assembly.
; 13 lacks: elementtype
; 14 has: i32* elementtype(i32)
define void @clear(ptr %slot) {
  call void asm "movl $$0, $0", "=*m"(ptr elementtype(i32) %slot)
  ret void
}
