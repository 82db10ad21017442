; from: 22
; to 12: refused unaligned-atomics
; to 13: no unaligned-atomics
define i32 @f(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 monotonic, align 2
  ret i32 %r
}

; --- 12 ---
; refused: a `cmpxchg` or `atomicrmw` that is not aligned to its size in @f needs LLVM 13 [unaligned-atomics]
