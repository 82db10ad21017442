; from: 22
; to 7: rewritten target-features
; to 18: rewritten target-features
; to 22: no target-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="x86-64" "target-features"="+avx512f,+crc32,+cx8,+vendor-extension" {
  ret void
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="x86-64" "target-features"="+avx512f,+vendor-extension" }

; --- 18 ---
; LLVM 18 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="x86-64" "target-features"="+avx512f,+crc32,+cx8,+vendor-extension,+evex512" }
