; from: 22
; to 13: dropped erratum-workarounds
; to 14: no erratum-workarounds
target triple = "aarch64-unknown-linux-gnu"
define void @f() "target-features"="+neon,+fix-cortex-a53-835769" {
  ret void
}

; --- 13 ---
; LLVM 13 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-features"="+neon" }
