; from: 22
; to 10: refused scalable-gep
; to 11: no scalable-gep
define <vscale x 2 x ptr> @f(<vscale x 2 x ptr> %p) {
  %r = getelementptr i8, <vscale x 2 x ptr> %p, i64 1
  ret <vscale x 2 x ptr> %r
}

; --- 10 ---
; refused: a `getelementptr` of a scalable vector of pointers in @f needs LLVM 11 [scalable-gep]
