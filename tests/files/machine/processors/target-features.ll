; from: 22
; to 7: rewritten target-features
; to 18: rewritten target-features
; to 22: no target-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="haswell" "target-features"="+avx512f,+crc32,+cx8,+vendor-extension" {
  ret void
}
