; from: 22
; to 14: rewritten atomic-fmax
; to 15: no atomic-fmax
define float @f(ptr %p) {
  %r = atomicrmw fmax ptr %p, float 1.0 monotonic
  ret float %r
}

; --- 14 ---
; LLVM 14 assembly
define float @f(i32* %p) {
  br label %1

1:
  %2 = phi i32 [ 0, %0 ], [ %6, %1 ]
  %r = bitcast i32 %2 to float
  %3 = call float @llvm.maxnum.f32(float %r, float 1.0)
  %4 = bitcast float %3 to i32
  %5 = cmpxchg i32* %p, i32 %2, i32 %4 monotonic monotonic
  %6 = extractvalue { i32, i1 } %5, 0
  %7 = extractvalue { i32, i1 } %5, 1
  br i1 %7, label %8, label %1

8:
  ret float %r
}

declare float @llvm.maxnum.f32(float, float)
