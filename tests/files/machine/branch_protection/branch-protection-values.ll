; from: 14
; to 19: rewritten branch-protection-values
; to 18: no branch-protection-values
target triple = "aarch64-unknown-linux-gnu"
define void @f() "branch-target-enforcement"="false" {
  ret void
}
define void @g() "branch-target-enforcement"="true" {
  ret void
}

; --- 19 ---
; LLVM 19 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
  ret void
}

define void @g() #0 {
  ret void
}

attributes #0 = { "branch-target-enforcement" }
