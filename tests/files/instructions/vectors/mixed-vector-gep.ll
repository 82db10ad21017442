; from: 14
; to 3.6: rewritten mixed-vector-gep
; to 3.7: no mixed-vector-gep
define <2 x i32*> @f(i32* %p, <2 x i32> %i) {
  %r = getelementptr i32, i32* %p, <2 x i32> %i
  ret <2 x i32*> %r
}

; --- 3.6 ---
; LLVM 3.6 assembly
define <2 x i32*> @f(i32* %p, <2 x i32> %i) {
  %1 = insertelement <2 x i32*> undef, i32* %p, i32 0
  %2 = shufflevector <2 x i32*> %1, <2 x i32*> undef, <2 x i32> zeroinitializer
  %r = getelementptr <2 x i32*> %2, <2 x i32> %i
  ret <2 x i32*> %r
}
