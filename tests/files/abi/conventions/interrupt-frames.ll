; from: 7
; to 17: rewritten interrupt-frames
; to 11: no interrupt-frames
target triple = "x86_64-unknown-linux-gnu"
define x86_intrcc void @f({ i64, i64 }* %frame) {
  ret void
}

; --- 17 ---
; LLVM 17 assembly
target triple = "x86_64-unknown-linux-gnu"

define x86_intrcc void @f(ptr byval({ i64, i64 }) %frame) {
  ret void
}
