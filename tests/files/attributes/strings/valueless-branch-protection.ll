; from: 22
; to 18: rewritten valueless-branch-protection
; to 19: no valueless-branch-protection
declare void @f() "branch-target-enforcement"
