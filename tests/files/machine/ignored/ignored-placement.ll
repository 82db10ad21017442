; from: 22
; to 9: refused ignored-placement
; to 9 --allow ignored-placement: dropped ignored-placement
; to 10: no ignored-placement
target triple = "wasm32"
define void @f() "wasm-export-name"="api" {
  ret void
}

; --- 9 ---
; refused: the attribute "wasm-export-name" in @f needs LLVM 10 [ignored-placement]

; --- 9 --allow ignored-placement ---
; LLVM 9 assembly
target triple = "wasm32"

define void @f() {
  ret void
}
