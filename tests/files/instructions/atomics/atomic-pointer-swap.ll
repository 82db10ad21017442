; from: 22
; to 14: rewritten atomic-pointer-swap
; to 15: no atomic-pointer-swap
define ptr @f(ptr %p) {
  %r = atomicrmw xchg ptr %p, ptr null monotonic
  ret ptr %r
}

; --- 14 ---
; LLVM 14 assembly
define i8* @f(i64* %p) {
  %1 = ptrtoint i8* null to i64
  %2 = atomicrmw xchg i64* %p, i64 %1 monotonic
  %r = inttoptr i64 %2 to i8*
  ret i8* %r
}
