; from: 22
; to 9: refused ignored-placement
; to 9 --allow ignored-placement: dropped ignored-placement
; to 10: no ignored-placement
target triple = "wasm32"
define void @f() "wasm-export-name"="api" {
  ret void
}
