; from: 22
; to 21: rewritten atomic-vector-access
; to 22: no atomic-vector-access
define <2 x i32> @f(ptr %p) {
  %r = load atomic <2 x i32>, ptr %p monotonic, align 8
  ret <2 x i32> %r
}

; --- 21 ---
; LLVM 21 assembly
define <2 x i32> @f(ptr %p) {
  %1 = load atomic i64, ptr %p monotonic, align 8
  %r = bitcast i64 %1 to <2 x i32>
  ret <2 x i32> %r
}
