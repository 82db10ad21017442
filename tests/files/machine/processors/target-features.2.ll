; from: 22
; to 7: rewritten target-features
; to 14: rewritten target-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="znver4" {
  ret void
}
