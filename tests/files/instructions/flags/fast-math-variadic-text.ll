; from: 22
; to 13 -S: dropped fast-math-variadic-text
; to 13: no fast-math-variadic-text
define float @f(...) {
  %r = call nnan float (...) @f()
  ret float %r
}

; --- 13 -S ---
; LLVM 13 assembly
define float @f(...) {
  %r = call float (...) @f()
  ret float %r
}
