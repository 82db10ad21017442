; from: 22
; to 7: refused code-model
; to 7 --allow code-model: dropped code-model
; to 8: no code-model
target triple = "x86_64-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"Code Model", i32 4}

; --- 7 ---
; refused: the module flag "Code Model" needs LLVM 8 [code-model]

; --- 7 --allow code-model ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

!llvm.module.flags = !{}
