; from: 22
; to 21: rewritten protection-flag-values
; to 14: rewritten protection-flag-values
; to 23: no protection-flag-values
target triple = "aarch64-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"branch-target-enforcement", i32 2}

; --- 21 ---
; LLVM 21 assembly
target triple = "aarch64-unknown-linux-gnu"

!llvm.module.flags = !{!0}

!0 = !{i32 8, !"branch-target-enforcement", i32 1}

; --- 14 ---
; LLVM 14 assembly
target triple = "aarch64-unknown-linux-gnu"

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"branch-target-enforcement", i32 1}
