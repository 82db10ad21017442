; from: 14
; to 22: rewritten target-features
target triple = "wasm32"
define void @f() "target-cpu"="generic" "target-features"="+simd128" {
  ret void
}
