; from: 22
; to 15: rewritten nvptx-half-atomics
; to 16: no nvptx-half-atomics
target triple = "nvptx64-nvidia-cuda"
define half @f(ptr %p, half %a) {
  %r = atomicrmw fadd ptr %p, half %a monotonic
  ret half %r
}

; --- 15 ---
; LLVM 15 assembly
target triple = "nvptx64-nvidia-cuda"

define half @f(ptr %p, half %a) {
  br label %1

1:
  %2 = phi i16 [ 0, %0 ], [ %6, %1 ]
  %r = bitcast i16 %2 to half
  %3 = fadd half %r, %a
  %4 = bitcast half %3 to i16
  %5 = cmpxchg ptr %p, i16 %2, i16 %4 monotonic monotonic
  %6 = extractvalue { i16, i1 } %5, 0
  %7 = extractvalue { i16, i1 } %5, 1
  br i1 %7, label %8, label %1

8:
  ret half %r
}
