; from: 22
; to 3.4: rewritten nvptx-predicate-products
; to 3.5: no nvptx-predicate-products
target triple = "nvptx64-nvidia-cuda"
define i1 @f(i1 %a, i1 %b) {
  %r = mul i1 %a, %b
  ret i1 %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "nvptx64-nvidia-cuda"

define i1 @f(i1 %a, i1 %b) {
  %r = and i1 %a, %b
  ret i1 %r
}
