; from: 22
; to 7: rewritten target-features
target triple = "thumbv7em-none-eabihf"
define void @f() "target-cpu"="cortex-m4" "target-features"="+vfp4d16sp,-vfp2,-fp64,-d32" {
  ret void
}

; --- 7 ---
; LLVM 7 assembly
target triple = "thumbv7em-none-eabihf"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="cortex-m4" }
