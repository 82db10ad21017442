; from: 22
; to 14: rewritten target-features
target triple = "powerpc64le-unknown-linux-gnu"
define void @f() "target-cpu"="pwr11" {
  ret void
}
