; from: 22
; to 18: rewritten valueless-branch-protection
; to 19: no valueless-branch-protection
declare void @f() "branch-target-enforcement"

; --- 18 ---
; LLVM 18 assembly
declare void @f() #0

attributes #0 = { "branch-target-enforcement"="true" }
