; from: 11
; to 14: rewritten target-features
; to 13: no target-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="x86-64" "target-features"="+sse4.2" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="x86-64" "target-features"="+sse4.2,+crc32" }
