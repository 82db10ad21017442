; from: 22
; to 13: dropped erratum-workarounds
; to 14: no erratum-workarounds
target triple = "aarch64-unknown-linux-gnu"
define void @f() "target-features"="+neon,+fix-cortex-a53-835769" {
  ret void
}
