; 14 has: atomicrmw xchg i64*
; 15 has: atomicrmw xchg ptr %slot, ptr %new
; 18 has: atomicrmw xchg ptr %slot, ptr %new
target datalayout = "e-p:64:64"

define ptr @swap(ptr %slot, ptr %new) {
  %old = atomicrmw xchg ptr %slot, ptr %new seq_cst
  ret ptr %old
}
