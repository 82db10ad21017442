; from: 22
; to 9: rewritten pointee-alignment
; to 10: no pointee-alignment
define <4 x float> @f(ptr dereferenceable(16) %p) {
  %v = load <4 x float>, ptr %p, align 4
  ret <4 x float> %v
}

; --- 9 ---
; LLVM 9 assembly
define <4 x float> @f(<4 x float>* dereferenceable(16) align 1 %p) {
  %v = load <4 x float>, <4 x float>* %p, align 4
  ret <4 x float> %v
}
