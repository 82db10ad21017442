; from: 22
; to 9: refused restricting-features
; to 9 --allow restricting-features: dropped restricting-features
; to 14: no restricting-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="x86-64" "target-features"="+lvi-cfi,+sse2" {
  ret void
}

; --- 9 ---
; refused: the target feature `+lvi-cfi` in @f [restricting-features]

; --- 9 --allow restricting-features ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="x86-64" "target-features"="+sse2" }
