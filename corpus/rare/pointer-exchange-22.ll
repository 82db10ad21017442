; LLVM 15 reads this, but cannot assemble its own disassembly of it.
; 14 has: atomicrmw xchg i64*
; 15 has: atomicrmw xchg ptr %slot, i64
; 18 has: atomicrmw xchg ptr %slot, ptr %new
target datalayout = "e-p:64:64"

define ptr @swap(ptr %slot, ptr %new) {
  %old = atomicrmw xchg ptr %slot, ptr %new seq_cst
  ret ptr %old
}
