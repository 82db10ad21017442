; from: 22
; to 12: rewritten stronger-failure-ordering
; to 13: no stronger-failure-ordering
define void @f(ptr %p) {
  %r = cmpxchg ptr %p, i32 0, i32 1 release acquire
  ret void
}

; --- 12 ---
; LLVM 12 assembly
define void @f(i32* %p) {
  %r = cmpxchg i32* %p, i32 0, i32 1 acq_rel acquire
  ret void
}
