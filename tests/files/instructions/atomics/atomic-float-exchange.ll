; from: 22
; to 8: rewritten atomic-float-exchange
; to 9: no atomic-float-exchange
define float @f(ptr %p) {
  %r = atomicrmw xchg ptr %p, float 1.0 monotonic
  ret float %r
}

; --- 8 ---
; LLVM 8 assembly
define float @f(i32* %p) {
  %1 = bitcast float 1.0 to i32
  %2 = atomicrmw xchg i32* %p, i32 %1 monotonic
  %r = bitcast i32 %2 to float
  ret float %r
}
