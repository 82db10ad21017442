; from: 22
; to 14: dropped tuning-processors
; to 18: no tuning-processors
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="x86-64" "tune-cpu"="znver4" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="x86-64" }
