; from: 22
; to 14: rewritten target-features
target triple = "powerpc64le-unknown-linux-gnu"
define void @f() "target-cpu"="pwr11" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "powerpc64le-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="pwr10" "target-features"="+crbits" }
