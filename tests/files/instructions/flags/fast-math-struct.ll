; from: 22
; to 19: dropped fast-math-struct
; to 20: no fast-math-struct
define { float, float } @f() {
  %r = call nnan { float, float } @f()
  ret { float, float } %r
}

; --- 19 ---
; LLVM 19 assembly
define { float, float } @f() {
  %r = call { float, float } @f()
  ret { float, float } %r
}
