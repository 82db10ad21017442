; from: 22
; to 7: rewritten vector-intrinsics
; to 14: no vector-intrinsics
define <4 x i8> @f(<4 x i8> %v) {
  %r = call <4 x i8> @llvm.vector.reverse.v4i8(<4 x i8> %v)
  ret <4 x i8> %r
}

; --- 7 ---
; LLVM 7 assembly
define <4 x i8> @f(<4 x i8> %v) {
  %r = shufflevector <4 x i8> %v, <4 x i8> %v, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i8> %r
}
