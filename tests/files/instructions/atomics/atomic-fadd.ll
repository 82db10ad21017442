; from: 22
; to 8: rewritten atomic-fadd
; to 9: no atomic-fadd
define float @f(ptr %p) {
  %r = atomicrmw fadd ptr %p, float 1.0 release
  ret float %r
}

; --- 8 ---
; LLVM 8 assembly
define float @f(i32* %p) {
  br label %1

; <label>:1:
  %2 = phi i32 [ 0, %0 ], [ %6, %1 ]
  %r = bitcast i32 %2 to float
  %3 = fadd float %r, 1.0
  %4 = bitcast float %3 to i32
  %5 = cmpxchg i32* %p, i32 %2, i32 %4 release monotonic
  %6 = extractvalue { i32, i1 } %5, 0
  %7 = extractvalue { i32, i1 } %5, 1
  br i1 %7, label %8, label %1

; <label>:8:
  ret float %r
}
