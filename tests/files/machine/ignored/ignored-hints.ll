; from: 22
; to 11: dropped ignored-hints
; to 12: no ignored-hints
target triple = "x86_64-unknown-linux-gnu"
define void @f() "tune-cpu"="generic" "my-own"="stays" {
  ret void
}

; --- 11 ---
; LLVM 11 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "my-own"="stays" }
