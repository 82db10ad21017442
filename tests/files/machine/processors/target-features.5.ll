; from: 7
; to 22: rewritten target-features
target triple = "armv7-unknown-linux-gnueabihf"
define void @f() "target-cpu"="generic" "target-features"="+vfp3,+d16" {
  ret void
}

; --- 22 ---
; LLVM 22 assembly
target triple = "armv7-unknown-linux-gnueabihf"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="generic" "target-features"="+fp64,+vfp3d16" }
